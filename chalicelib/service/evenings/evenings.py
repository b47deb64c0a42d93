"""Open, edit, close and list evenings."""

from collections import Counter
from collections.abc import Collection, Container
from datetime import date as Date
from itertools import count

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.periods import Day, check_room, find_period, periods_holding
from chalicelib.club.places import FIRST, Place
from chalicelib.club.plans import PLAN_FIELDS, PRIVATE_FIELDS
from chalicelib.club.traveller import BY_HAND, HandOver
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id
from chalicelib.core.names import check_visible
from chalicelib.core.versions import check_new, check_overwrite, etag_of
from chalicelib.game.limits import GHOST
from chalicelib.game.rules import HouseRules
from chalicelib.service.context import Context
from chalicelib.service.evenings.rounds import keep_seats
from chalicelib.service.money.ledger_payouts import note_closing
from chalicelib.service.money.prizes import with_roll_offs_noted
from chalicelib.service.money.settlement import currency_of
from chalicelib.service.responses import Listing, Paging, Stored
from chalicelib.store import kinds


class EveningView(EveningDetails):
    id: str
    date: Day
    rules: HouseRules
    planned: bool = Field(False, description="Entered ahead and not yet opened. It counts nowhere.")

    @property
    def etag(self) -> str:
        return etag_of(self)


class EveningList(Listing):
    evenings: list[EveningView]


class EveningFilter(Paging):
    period: Id | None = None


def evening_view(context: Context, evening_id: str, evening: Evening) -> EveningView:
    fields = {name: getattr(evening, name) for name in EveningDetails.model_fields}
    if not context.caller.sees_private:
        fields |= dict.fromkeys(PRIVATE_FIELDS)
    return EveningView.model_construct(id=evening_id, planned=evening.is_planned, **fields)


def read_evening(context: Context, evening_id: str) -> Stored[EveningView]:
    view = evening_view(context, evening_id, context.evening(evening_id))
    return Stored(view, view.etag)


def list_evenings(context: Context, wanted: EveningFilter) -> EveningList:
    period = find_period(wanted.period, context.club.seasons) if wanted.period else None
    held = {
        f"{e.date}_{i}": (i, e) for i, e in context.evenings().items() if not period or period.holds(e.date)
    }
    page, following = wanted.of(held)
    return EveningList(evenings=[evening_view(context, *item) for item in page], next=following)


def free_id(day: Date, taken: Container[str]) -> str:
    ids = (str(day) if number == 1 else f"{day}-{number}" for number in count(1))
    return next(evening_id for evening_id in ids if evening_id not in taken)


def put_evening(
    context: Context,
    evening_id: str,
    details: EveningDetails,
    if_match: str | None = None,
    rolled_off: Collection[str] = (),
    planned: bool = False,
) -> Stored[EveningView]:
    """A roll-off that is only sent back stays as it was, lapsed or not. `rolled_off` were held again."""
    created = False

    def put(stored: Evening | None) -> Evening:
        nonlocal created
        created = stored is None
        if stored is None:
            check_new("evening", if_match)
        elif stored.deleted_at:
            raise Conflict(
                "An evening with this id has been deleted. Bring it back, or use another id.",
                "evening",
                code="evening_deleted",
            )
        start = stored or _blank(context, details, planned)
        evening = start.edited(details, from_round)
        if start.players and _is_only_a_plan(context, evening_id, evening):
            evening = evening.but(is_planned=True, left=[])
        evening = evening.following(start, context.stamp().at)
        if evening.closed != start.closed:
            evening = evening.but(currency=currency_of(context, start))
        check_visible(evening.title, start.title, "title")
        if stored and evening != stored:
            view = evening_view(context, evening_id, stored)
            check_overwrite("evening", view, view.etag, if_match)
        _check_fits(context, evening_id, stored, evening)
        if stored:
            new_winners = [c for c, winner in evening.roll_offs.items() if winner != stored.roll_offs.get(c)]
            evening = with_roll_offs_noted(context, evening_id, evening, {*new_winners, *rolled_off})
        if evening.traveller != start.traveller:
            return evening.handing_over(
                BY_HAND, HandOver(id=BY_HAND, at=context.clock(), player=evening.traveller)
            )
        return evening

    _check_people(context, details)
    from_round = _next_to_begin(context, evening_id, details)
    note_closing(context, evening_id)  # before this edit can move the payouts of an earlier closing
    if context.change(kinds.evening(context.life, evening_id), put).closed:
        note_closing(context, evening_id)
    stored = read_evening(context, evening_id)
    return Stored(stored.value, stored.etag, created)


def edit_evening(
    context: Context, evening_id: str, details: EveningDetails, if_match: str | None = None
) -> Stored[EveningView]:
    stored = context.evening(evening_id)
    # An edit that only repeats the winners can mean nothing but that they won again.
    won_again = details.given() == {"roll_offs": stored.roll_offs}
    rolled_off = list(stored.roll_offs) if won_again else []
    return put_evening(context, evening_id, details, if_match or "*", rolled_off)


def _blank(context: Context, details: EveningDetails, planned: bool) -> Evening:
    """Without any plans it is open at once, even with nobody ticked."""
    return Evening(
        date=details.date or context.today(),
        rules=context.club.settings.rules,
        is_planned=planned or any(getattr(details, name) for name in PLAN_FIELDS),
    )


def _is_only_a_plan(context: Context, evening_id: str, evening: Evening) -> bool:
    """Unticking everyone undoes opening a night before its date."""
    has_plans = evening.schedule or any(getattr(evening, name) for name in PLAN_FIELDS)
    if evening.players or evening.closed or not has_plans or evening.date <= context.today():
        return False
    has_begun = any(played.has_begun for played in context.rounds(evening_id).values())
    return not has_begun and not context.cards(evening_id).current()


def _next_to_begin(context: Context, evening_id: str, details: EveningDetails) -> Place:
    stored = context.read(kinds.evening(context.life, evening_id))
    if stored is None or stored.deleted_at:
        return FIRST
    if details.model_fields_set.isdisjoint({"players", "rules"}):
        return FIRST
    return keep_seats(context, evening_id).next_to_begin()


def _check_people(context: Context, details: EveningDetails) -> None:
    for field, players in details.people().items():
        context.roster.check_known(players, field)
        if field != "players" and GHOST in players:
            raise Impossible("This must be a real player, not a ghost.", field)
    for player, times in Counter(details.players).items():
        if times > 1 and player != GHOST:
            raise Impossible(f"{context.roster.name(player)} is listed twice.", "players")


def check_date_has_room(context: Context, evening_id: str, day: Date) -> None:
    days = [evening.date for other, evening in context.evenings().items() if other != evening_id]
    check_room(periods_holding([day], context.club.seasons), [*days, day], "date")


def _was_played(context: Context, evening_id: str) -> bool:
    has_results = any(played.has_results for played in context.rounds(evening_id).values())
    return has_results or bool(context.cards(evening_id).current())


def _check_fits(context: Context, evening_id: str, old: Evening | None, new: Evening) -> None:
    if old is None or old.date != new.date:
        check_date_has_room(context, evening_id, new.date)
    if new.cancelled and old and set(new.players) - set(old.players):
        raise Conflict(
            "This night is cancelled. Put it back on before you seat anyone.",
            "players",
            code="evening_cancelled",
        )
    if new.cancelled and old and not old.cancelled and _was_played(context, evening_id):
        raise Conflict(
            "This evening has results, so it cannot be cancelled. Keep it out of the standings instead.",
            "cancelled",
        )
    if old and len(new.rules.targets) < len(old.rules.targets):
        for place, played in context.rounds(evening_id).items():
            if place.round > len(new.rules.targets) and (played.has_results or played.seating is not None):
                raise Impossible(
                    f"Round {place.round} has results or has begun, so the game must keep it.",
                    "rules.targets",
                )
