"""Take an open date, give one up, or swap two. A place leaves with its hostess, since it may be her home."""

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.plans import Venue
from chalicelib.core.errors import Conflict, Impossible, Refusal
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, evening_view


class Offer(Model):
    place: Venue | None = Field(None, description="Without it, the night keeps the place that it has.")


class Swap(Model):
    evening: Id = Field(description="The night that she hosts instead. Its hostess, if any, gets hers.")


class Hosted(Model):
    evenings: list[EveningView]
    warnings: list[str] = []


def take_hosting(context: Context, evening_id: str, player: str, place: str | None = None) -> Hosted:
    def take(evening: Evening) -> Evening:
        _check_to_come(context, evening)
        if evening.host and not _hosts(context, evening, person):
            raise Conflict(f"{context.shown.name(evening.host)} hosts on {spoken(evening.date)}.", "host")
        return evening.but(host=person, place=venue or evening.place)

    person, venue = _acting_for(context, player), Offer(place=place).place
    if context.roster.player(person).status == "retired":
        raise Impossible(f"{context.shown.name(person)} is retired, so she cannot host.", "player")
    if context.roster.is_guest(person):
        raise Impossible(f"{context.shown.name(person)} is a guest. Make her a member first.", "player")
    context.change_evening(evening_id, take)
    return _hosted(context, {evening_id: context.evening(evening_id)})


def give_up_hosting(context: Context, evening_id: str, player: str) -> Hosted:
    person, before = _acting_for(context, player), context.evening(evening_id)
    if before.host:
        _pass_on(context, evening_id, person, None)
    return _hosted(context, {evening_id: before})


def swap_hosting(context: Context, evening_id: str, player: str, other_id: str) -> Hosted:
    """She hosts `evening_id`, and will host `other_id` instead. A repeat does not swap back."""
    person = _acting_for(context, player)
    hers, other = context.evening(evening_id), context.evening(other_id)
    if _hosts(context, other, person):
        if _hosts(context, hers, person):
            raise Impossible("Choose a night that someone else hosts, or an open one.", "evening")
        return _hosted(context, {evening_id: hers, other_id: other})
    _check_to_come(context, hers)
    _check_host(context, hers, person)
    _pass_on(context, other_id, other.host, person)
    try:
        _pass_on(context, evening_id, person, other.host)
    except Refusal:
        _put_back(context, other_id, other, person)
        raise
    return _hosted(context, {evening_id: hers, other_id: other})


def _pass_on(context: Context, evening_id: str, old: str | None, new: str | None) -> None:
    def pass_on(evening: Evening) -> Evening:
        _check_to_come(context, evening)
        _check_host(context, evening, old)
        return evening.hosted_by(new)

    context.change_evening(evening_id, pass_on)


def _put_back(context: Context, evening_id: str, before: Evening, taker: str) -> None:
    def put_back(evening: Evening) -> Evening:
        if evening.host != taker:
            return evening
        return evening.but(host=before.host, place=before.place, keys=before.keys)

    context.change_evening(evening_id, put_back)


def _acting_for(context: Context, player: str) -> str:
    if player == GHOST:
        raise Impossible("This must be a real player, not a ghost.", "player")
    check_may_act_for(context, player)
    context.roster.check_known([player], "player")
    return context.club.person(player)


def _hosts(context: Context, evening: Evening, player: str | None) -> bool:
    if evening.host is None or player is None:
        return evening.host == player
    return context.club.person(evening.host) == context.club.person(player)


def _check_host(context: Context, evening: Evening, player: str | None) -> None:
    if not _hosts(context, evening, player):
        name = context.shown.name(evening.host) if evening.host else "Nobody"
        raise Conflict(f"{name} hosts on {spoken(evening.date)} now, so nothing was changed.", "host")


def _check_to_come(context: Context, evening: Evening) -> None:
    if evening.cancelled:
        raise Conflict(
            f"The night of {spoken(evening.date)} is cancelled.", "evening", code="evening_cancelled"
        )
    if evening.closed or evening.date < context.today():
        raise Conflict(f"The night of {spoken(evening.date)} is over.", "evening")


def _hosted(context: Context, before: dict[str, Evening]) -> Hosted:
    views = [evening_view(context, evening_id, context.evening(evening_id)) for evening_id in before]
    warnings = [
        f"The place for {spoken(evening.date)} is cleared, since its hostess has changed."
        for evening_id, evening in before.items()
        if evening.place and not context.evening(evening_id).place
    ]
    for evening_id, evening in before.items():
        has_link = any(record.kind == "host" for record in evening.keys)
        if has_link and evening.host and not _hosts(context, context.evening(evening_id), evening.host):
            warnings.append(
                f"The hostess’s link for {spoken(evening.date)} has ended. An organiser can make a new one."
            )
    return Hosted(evenings=views, warnings=warnings)
