"""Take an open date, give one up, or swap two. A place leaves with its hostess, since it may be her home."""

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import Venue
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import spoken
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, evening_view
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.facts import ErasedFromEvening, PlayersErased
from chalicelib.store import kinds


class Offer(Model):
    place: Venue | None = Field(None, description="Without it, the night keeps the place that it has.")


class Swap(Model):
    evening: Id = Field(description="The night that she hosts instead. Its hostess, if any, gets hers.")


class Hosted(Model):
    evenings: list[EveningView]
    warnings: list[str] = []


@act
def take_hosting(context: Context, evening_id: str, player: str, place: str | None = None) -> Hosted:
    person, venue = _acting_for(context, player), Offer(place=place).place
    if context.roster.player(person).retired:
        raise Impossible(f"{context.shown.name(person)} is retired, so she cannot host.", "player")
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
        _pass_on(context, evening_id, person, None)
    return _hosted(context, {evening_id: before})


@act
def swap_hosting(context: Context, evening_id: str, player: str, other_id: str) -> Hosted:
    """She hosts `evening_id`, and will host `other_id` instead. A repeat does not swap back."""
    person = _acting_for(context, player)
    hers, other = context.evening(evening_id), context.evening(other_id)
    if not _hosts(context, other, person):
        _pass_on(context, evening_id, person, other.host)
        _pass_on(context, other_id, other.host, person)
    elif _hosts(context, hers, person):
        raise Impossible("Choose a night that someone else hosts, or an open one.", "evening")
    return _hosted(context, {evening_id: hers, other_id: other})


def erase_from_evenings(context: Context, fact: PlayersErased) -> None:
    """Deleted ones too, since they can be brought back."""
    evenings = context.stored_evenings()
    context.docs.fetch(*(kinds.REPLIES.of(context.generation, each) for each in evenings))
    with_replies = not all(
        player in context.merges for player in fact.players
    )  # a spelling's are the person's
    erased = [
        ErasedFromEvening(evening=each, players=fact.players, with_replies=with_replies) for each in evenings
    ]
    announce_each(context, erased)


def erase_from_evening(context: Context, fact: ErasedFromEvening) -> None:
    """A hostess takes the place and the note with her."""
    evening = context.stored_evening(fact.evening)
    if evening.host in fact.players:
        context.save_evening(fact.evening, evening.but(place=None, note=None))
    ref = kinds.REPLIES.of(context.generation, fact.evening)
    if fact.with_replies and (replies := context.read(ref)):
        context.save(ref, replies.erasing(fact.players))


def _pass_on(context: Context, evening_id: str, old: str | None, new: str | None) -> None:
    check_allows(context, evening_id, "leave_hosting" if old else "take_hosting")
    evening = context.evening(evening_id)
    if not _hosts(context, evening, old):
        name = context.named(evening.host).name if evening.host else "Nobody"
        raise Conflict(f"{name} hosts on {spoken(evening.date)} now, so nothing was changed.", "host")
    context.save_evening(evening_id, evening.hosted_by(new))


def _acting_for(context: Context, player: str) -> str:
    check_may_act_for(context, player)
    return context.real_person(player)


def _hosts(context: Context, evening: Evening, player: str | None) -> bool:
    return context.merges.person_if_any(evening.host) == context.merges.person_if_any(player)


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
