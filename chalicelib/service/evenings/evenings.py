"""Make, edit, list, delete and bring back evenings."""

from collections import Counter
from collections.abc import Collection, Container
from dataclasses import replace
from datetime import date as Date
from itertools import count
from typing import Any

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import PLAN_FIELDS, PRIVATE_FIELDS, EveningDetails
from chalicelib.club.merges import doubles
from chalicelib.club.periods import ALL_TIME, Day, check_room, periods_holding
from chalicelib.club.register import ListedState
from chalicelib.club.rounds import FIRST, Place
from chalicelib.club.seats import with_seats_kept
from chalicelib.club.traveller import BY_HAND, HandOver
from chalicelib.core.errors import Conflict, Forbidden, Impossible, VersionNeeded
from chalicelib.core.model import Id, Model
from chalicelib.core.names import check_visible
from chalicelib.core.versions import check_new, check_overwrite, etag_of
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST
from chalicelib.game.rules import PRIZE_RULES, HouseRules
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import allows, has_begun, not_while
from chalicelib.service.facts import RollOffsHeld, RulesChanged, RulesPassedOn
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
    state: ListedState | None = None
    start: Day | None = Field(None, description="The first date to list.")
    end: Day | None = Field(None, description="The last.")


class Consent(Model):
    """The answers to what an edit may ask."""

    although_closed: bool = Field(False, description="Change the prizes of an evening that has paid out.")
    one_a_date: bool = Field(
        False, description="Ask, with `date_taken`, before a date gets a second evening."
    )
    besides: list[Id] = Field([], description="With `one_a_date`: an evening that may share the date.")
    stays_ahead: bool = Field(
        False, description="Ask, with `date_past`, before a coming night moves to a day that has gone."
    )


class DateTaken(Conflict):
    def __init__(self, day: Date, evenings: dict[str, Evening]) -> None:
        message = f"There is a night on {spoken(day)} already."
        super().__init__(message, "date", code="date_taken", besides=list(evenings))
        self.evenings = evenings


UNASKED = Consent()


def evening_view(context: Context, evening_id: str, evening: Evening) -> EveningView:
    fields = {name: getattr(evening, name) for name in EveningDetails.model_fields}
    if not context.caller.sees_private:
        fields |= dict.fromkeys(PRIVATE_FIELDS) | {"title": context.shown_text(evening.title)}
    return EveningView.model_construct(id=evening_id, planned=evening.is_planned, **fields)


def read_evening(context: Context, evening_id: str) -> Stored[EveningView]:
    view = evening_view(context, evening_id, context.evening(evening_id))
    return Stored(view, view.etag)


def list_evenings(context: Context, wanted: EveningFilter) -> EveningList:
    period = context.period(wanted.period) if wanted.period else ALL_TIME
    first, last = max(period.start, wanted.start or period.start), min(period.end, wanted.end or period.end)
    by_cursor = {
        f"{filed.day}_{evening_id}": evening_id
        for evening_id, filed in context.register.evenings.items()
        if first <= filed.day <= last and filed.state != "deleted" and wanted.state in (None, filed.state)
    }
    page, following = wanted.of(by_cursor)
    views = [evening_view(context, *item) for item in context.evenings_called(page).items()]
    return EveningList(evenings=views, next=following)


def free_id(day: Date, taken: Container[str]) -> str:
    ids = (str(day) if number == 1 else f"{day}-{number}" for number in count(1))
    return next(evening_id for evening_id in ids if evening_id not in taken)


@act
def put_evening(
    context: Context,
    evening_id: str,
    details: EveningDetails,
    if_match: str | None = None,
    consent: Consent = UNASKED,
    rolled_off: Collection[str] = (),
    planned: bool = False,
) -> Stored[EveningView]:
    """A roll-off that is only sent back stays as it was, lapsed or not. `rolled_off` were held again."""
    details = permitted_edit(context, evening_id, details)
    _check_people(context, details)
    stored = context.find_evening(evening_id)
    if stored is None:
        check_new("evening", if_match)
        blank = _blank(context, details, planned)
        evening = _edited(context, evening_id, blank, details, FIRST)
        _check_stays_empty(blank, evening)
    elif stored.deleted_at:
        message = "A night with this id has been deleted. Bring it back, or use another id."
        raise Conflict(message, "evening", code="evening_deleted")
    else:
        evening = _edited(context, evening_id, stored, details, _next_to_begin(context, evening_id, details))
        if evening != stored:
            view = evening_view(context, evening_id, stored)
            check_overwrite("evening", view, view.etag, if_match)
        _check_change(context, evening_id, evening, consent)
        rolled_off = {*rolled_off, *dict(evening.roll_offs.items() - stored.roll_offs.items())}
    is_ahead = evening.date >= context.today() and not evening.closed
    if is_ahead and evening.host and evening.host != (stored and stored.host):
        check_may_host(context, evening.host, "host")
    if stored is None or stored.date != evening.date:
        check_date_has_room(context, evening_id, evening.date)
        if consent.one_a_date:
            check_date_free(context, evening.date, consent.besides)
    among = {prize: level for prize, level in evening.rolled_off_among.items() if prize not in rolled_off}
    context.save_evening(evening_id, evening.but(rolled_off_among=among))
    if rolled_off:
        context.announce(RollOffsHeld(evening=evening_id, prizes=sorted(rolled_off)))
    return replace(read_evening(context, evening_id), created=stored is None)


@act
def edit_evening(
    context: Context,
    evening_id: str,
    details: EveningDetails,
    if_match: str | None = None,
    consent: Consent = UNASKED,
) -> Stored[EveningView]:
    stored = context.evening(evening_id)
    # An edit that only repeats the winners can mean nothing but that they won again.
    won_again = details.given() == {"roll_offs": stored.roll_offs}
    rolled_off = list(stored.roll_offs) if won_again else []
    return put_evening(context, evening_id, details, if_match or "*", consent, rolled_off)


@act
def add_evening(context: Context, details: EveningDetails, besides: list[str], planned: bool = False) -> str:
    """Under an id made from its date, which it gives. `besides`: the evenings of that date that may stay."""
    day = details.date or context.today()
    check_date_free(context, day, besides)
    evening_id = free_id(day, context.register.evenings)
    put_evening(context, evening_id, details, planned=planned)
    return evening_id


def pass_rules_on(context: Context, fact: RulesChanged) -> None:
    """A night that is only planned follows the club's rules, except where it was given its own."""
    unplayed = context.evenings_where(lambda filed: filed.state in ("planned", "cancelled"))
    following = [i for i, night in unplayed.items() if night.is_planned and not night.fundraiser]
    after = context.club.settings.rules
    announce_each(context, [RulesPassedOn(evening=i, before=fact.before, after=after) for i in following])


def take_over_rules(context: Context, fact: RulesPassedOn) -> None:
    evening = context.evening(fact.evening)
    inherited = {
        name: new for name, new in fact.after if getattr(evening.rules, name) == getattr(fact.before, name)
    }
    rules = evening.rules.but(**inherited)
    if evening.is_planned:
        context.save_evening(fact.evening, evening.but(rules=rules.sparing_the_cause()))


def _blank(context: Context, details: EveningDetails, planned: bool) -> Evening:
    """Without any plans it is open at once, even with nobody ticked."""
    day = details.date or context.today()
    has_plans = any(getattr(details, name) for name in PLAN_FIELDS)
    return Evening(
        date=day,
        rules=context.club.settings.rules,
        in_standings=not details.fundraiser,
        is_planned=planned or has_plans or (details.fundraiser and day > context.today()),
    )


def _edited(
    context: Context, evening_id: str, start: Evening, details: EveningDetails, from_round: Place
) -> Evening:
    evening = start.edited(details, from_round)
    check_visible(evening.title, start.title, "title")
    if _ticks_are_for_another_date(context, evening_id, start, evening):
        evening = evening.with_players([], FIRST)
    if start.players and _is_only_a_plan(context, evening_id, evening):
        evening = evening.but(is_planned=True, left=[])
    if evening.closed and not evening.currency:
        evening = evening.but(currency=context.club.settings.currency)
    if evening.traveller != start.traveller:
        by_hand = HandOver(id=BY_HAND, at=context.clock(), player=evening.traveller)
        evening = evening.handing_over(BY_HAND, by_hand)
    return evening.following(start, context.now())


def _ticks_are_for_another_date(context: Context, evening_id: str, old: Evening, new: Evening) -> bool:
    """They followed the replies, which a move asks for again."""
    if new.moves == old.moves or new.players != old.players or new.fundraiser:
        return False
    replies = context.read(kinds.REPLIES.of(context.generation, evening_id))
    return bool(replies and replies.after(old.moves).queue) and _is_only_a_plan(
        context, evening_id, new.but(players=[])
    )


def _is_only_a_plan(context: Context, evening_id: str, evening: Evening) -> bool:
    """Unticking everyone undoes opening a night before its date."""
    has_plans = evening.schedule or any(getattr(evening, name) for name in PLAN_FIELDS)
    if evening.players or evening.closed or not has_plans or evening.date <= context.today():
        return False
    return not has_begun(context, evening_id)


def _next_to_begin(context: Context, evening_id: str, details: EveningDetails) -> Place:
    if details.model_fields_set.isdisjoint({"players", "rules"}):
        return FIRST
    return with_seats_kept(context.night(evening_id)).next_to_begin()


def _check_people(context: Context, details: EveningDetails) -> None:
    for field, players in details.people().items():
        for player in players:
            if (field, player) != ("players", GHOST):
                context.real_person(player, field)
    for player, times in Counter(details.players).items():
        if times > 1 and player != GHOST:
            raise Impossible(f"{context.roster.name(player)} is listed twice.", "players")


def check_may_host(context: Context, player: str, field: str) -> None:
    person = context.real_person(player, field)
    if context.roster.is_retired(person):
        raise Impossible(f"{context.shown.name(person)} is retired, so she cannot host.", field)


def check_date_free(context: Context, day: Date, besides: Collection[str]) -> None:
    same_day = context.evenings(day, day)
    if same_day.keys() - set(besides):
        raise DateTaken(day, same_day)


def check_date_has_room(context: Context, evening_id: str, day: Date) -> None:
    days = [each for other, each in context.register.days().items() if other != evening_id]
    check_room(periods_holding([day], context.club.seasons), [*days, day], "date")


def _check_stays_empty(old: Evening, new: Evening) -> None:
    if not new.cancelled:
        return
    if set(new.players) - set(old.players):
        raise not_while("cancelled", new, "players")
    if new.closed and not old.closed:
        raise not_while("cancelled", new, "closed")


def _check_change(context: Context, evening_id: str, new: Evening, consent: Consent) -> None:
    old = context.evening(evening_id)
    _check_stays_empty(old, new)
    if new.cancelled and not old.cancelled and context.has_scores(evening_id):
        message = "This night has results, so it cannot be cancelled. Keep it out of the standings instead."
        raise Conflict(message, "cancelled")
    if consent.stays_ahead and old.is_planned and new.date < context.today() <= old.date:
        message = f"{spoken(new.date)} has gone, so this night would leave the calendar. Is the year right?"
        raise Conflict(message, "date", code="date_past")
    changes_prizes = any(getattr(new.rules, name) != getattr(old.rules, name) for name in PRIZE_RULES)
    changes_payouts = new.closed and (changes_prizes or new.pot_cents != old.pot_cents)
    if changes_payouts and not (consent.although_closed or allows(context, evening_id, "change_prizes")):
        message = "The night is finished. Reopen it, or confirm that its payouts should change anyway."
        raise Conflict(message, "although_closed", code="evening_closed")
    if len(new.rules.targets) < len(old.rules.targets):
        for place, played in context.rounds(evening_id).items():
            if place.round > len(new.rules.targets) and (played.has_results or played.seating is not None):
                message = f"Round {place.round} has results or has begun, so the game must keep it."
                raise Impossible(message, "rules.targets")


HERS = {
    "games",
    "collect_cards",
    "players",
    "closed",
    "pot_cents",
    "traveller",
    "door_prize",
    "roll_offs",
    "recorded_winners",
}


def permitted_edit(context: Context, evening_id: str, details: EveningDetails) -> EveningDetails:
    """She may send back what she read. That part is dropped, so that it cannot undo an organiser's edit."""
    if context.caller.role != "host":
        return details
    stored, sent = context.evening(evening_id), details.given()
    for field in sorted(sent.keys() - HERS - {"rules"}):
        if sent[field] != getattr(stored, field):
            raise Forbidden(f"Only an organiser can change a night's `{field}`.", field)
    hers = {field: sent[field] for field in sent.keys() & HERS}
    if details.rules and (changes := _prize_changes(stored, details.rules)):
        hers["rules"] = HouseRules(**changes)
    return EveningDetails(**hers)


def _prize_changes(stored: Evening, sent: HouseRules) -> dict[str, Any]:
    changes = {name: value for name, value in sent.given().items() if value != getattr(stored.rules, name)}
    if not PRIZE_RULES.issuperset(changes):
        raise Forbidden("Only an organiser can change a night's `rules`, other than its prizes.", "rules")
    if changes and stored.closed:
        raise Forbidden(
            "The night is finished. Reopen it to change its prizes.", "rules", code="evening_closed"
        )
    return changes


class DeletedEvenings(Model):
    evenings: list[EveningView] = Field(description="The latest 200, latest first.")


@act
def delete_evening(context: Context, evening_id: str, if_match: str | None) -> EveningView:
    evening = context.stored_evening(evening_id)
    view = evening_view(context, evening_id, evening)
    if not evening.deleted_at:
        if if_match is None:
            raise VersionNeeded("To delete a night, send its ETag as If-Match.")
        check_overwrite("evening", view, view.etag, if_match)
        context.save_evening(evening_id, evening.but(deleted_at=context.now()))
    return view


@act
def bring_back_evening(context: Context, evening_id: str) -> Stored[EveningView]:
    evening = context.stored_evening(evening_id)
    if evening.deleted_at:
        check_date_has_room(context, evening_id, evening.date)
        _check_merges(context, evening_id)
        context.save_evening(evening_id, evening.but(deleted_at=None))
    return read_evening(context, evening_id)


def deleted_evenings(context: Context) -> DeletedEvenings:
    ids = [i for i, filed in reversed(context.register.in_order().items()) if filed.state == "deleted"]
    return DeletedEvenings(
        evenings=[evening_view(context, *item) for item in context.evenings_called(ids[:200]).items()]
    )


def _check_merges(context: Context, evening_id: str) -> None:
    """A merge does not look at deleted evenings."""
    name = context.roster.name
    found = doubles(context.rounds(evening_id), context.cards(evening_id), context.merges)
    for one, other, what in found:
        raise Conflict(
            f"{name(one)} and {name(other)} are merged into one player, but both {what}. "
            "Undo the merge, then bring the night back.",
            "evening",
        )
