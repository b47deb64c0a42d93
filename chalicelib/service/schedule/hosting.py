"""Take an open date, give one up, or swap two. Also where a night is, which goes with its hostess."""

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import Venue
from chalicelib.club.index import Listed
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import spoken
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, check_may_host, evening_view
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.roster.contacts import read_contact


class Offer(Model):
    place: Venue | None = Field(None, description="Without it, the night keeps the place that it has.")


class Swap(Model):
    evening: Id = Field(description="The night that she hosts instead. Its hostess, if any, gets hers.")


class Hosted(Model):
    evenings: list[EveningView]
    warnings: list[str] = []
    ended_links: list[str] = Field([], description="The evenings whose hostess’s link has ended.")


@act
def take_hosting(context: Context, evening_id: str, player: str, place: str | None = None) -> Hosted:
    person, venue = _acting_for(context, player), Offer(place=place).place
    check_may_host(context, person, "player")
    if context.roster.is_guest(person):
        raise Impossible(f"{context.shown.name(person)} is a guest. Make her a member first.", "player")
    check_allows(context, evening_id, "take_hosting")
    evening = context.evening(evening_id)
    if evening.host and not _hosts(context, evening, person):
        raise Conflict(f"{context.named(evening.host).name} hosts on {spoken(evening.date)}.", "host")
    context.save_evening(evening_id, evening.but(host=person, place=venue or evening.place))
    return _hosted(context, {evening_id: evening})


@act
def give_up_hosting(context: Context, evening_id: str, player: str) -> Hosted:
    person, before = _acting_for(context, player), context.evening(evening_id)
    if before.host:
        _check_may_pass_on(context, evening_id, person)
        context.save_evening(evening_id, before.hosted_by(None))
    return _hosted(context, {evening_id: before})


@act
def swap_hosting(context: Context, evening_id: str, player: str, other_id: str) -> Hosted:
    """She hosts `evening_id`, and will host `other_id` instead. A repeat does not swap back."""
    person = _acting_for(context, player)
    hers, other = context.evening(evening_id), context.evening(other_id)
    if not _hosts(context, other, person):
        _check_may_pass_on(context, evening_id, person)
        _check_may_pass_on(context, other_id, other.host)
        context.save_evening(evening_id, hers.hosted_as(other))
        context.save_evening(other_id, other.hosted_as(hers))
    elif _hosts(context, hers, person):
        raise Impossible("Choose a night that someone else hosts, or an open one.", "evening")
    return _hosted(context, {evening_id: hers, other_id: other})


def address_of(context: Context, night: Evening | Listed) -> str | None:
    """The place that was typed, or else the hostess's home. A fundraiser is at nobody's home."""
    if night.place or night.fundraiser or not night.host:
        return night.place
    host = context.merges.person(night.host)
    return None if context.roster.is_retired(host) else read_contact(context, host).address or None


def _check_may_pass_on(context: Context, evening_id: str, host: str | None) -> None:
    check_allows(context, evening_id, "leave_hosting" if host else "take_hosting")
    evening = context.evening(evening_id)
    if not _hosts(context, evening, host):
        name = context.named(evening.host).name if evening.host else "Nobody"
        raise Conflict(f"{name} hosts on {spoken(evening.date)} now, so nothing was changed.", "host")


def _acting_for(context: Context, player: str) -> str:
    check_may_act_for(context, player)
    return context.real_person(player)


def _hosts(context: Context, evening: Evening, player: str | None) -> bool:
    return context.merges.person_if_any(evening.host) == context.merges.person_if_any(player)


def _hosted(context: Context, before: dict[str, Evening]) -> Hosted:
    after = {evening_id: context.evening(evening_id) for evening_id in before}
    places = [evening.place for evening in after.values()]
    ended = [evening_id for evening_id in before if before[evening_id].keys != after[evening_id].keys]
    warnings = [
        f"The place for {spoken(evening.date)} is cleared, since its hostess has changed."
        for evening_id, evening in before.items()
        if evening.place and evening.place not in places and not after[evening_id].place
    ]
    warnings += [
        f"The hostess’s link for {spoken(before[each].date)} has ended. An organiser can make a new one."
        for each in ended
    ]
    views = [evening_view(context, evening_id, evening) for evening_id, evening in after.items()]
    return Hosted(evenings=views, warnings=warnings, ended_links=ended)
