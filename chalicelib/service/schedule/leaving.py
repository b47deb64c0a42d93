"""Someone leaves: what hangs on her, and what becomes of her coming nights."""

from datetime import date as Date

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.replies import Replies
from chalicelib.core.model import Model
from chalicelib.service.access.links import Link, live_links
from chalicelib.service.acts import announce_each
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import is_to_come
from chalicelib.service.facts import EveningEdited, LeftNight, PlayersLeft
from chalicelib.service.money.books import Books
from chalicelib.service.money.owing import Owing, read_owing
from chalicelib.service.roster.players import erasure_of
from chalicelib.service.schedule.replies import expected_on
from chalicelib.store import kinds


class Tie(Model):
    evening: str
    date: Date


class Ties(Model):
    hosting: list[Tie] = Field(description="These open up, or go to whoever replaces her.")
    seats: list[Tie] = Field(description="Coming nights on which she has a seat.")
    links: list[Link] = Field(description="Her own, and those of nights that she hosts. They end.")
    named_links: list[Link] = Field(description="Others that bear her name. They go on working.")
    debts: list[Owing] = Field(description="What she owes or is owed. It stays in the books.")

    @property
    def hang_on_her(self) -> bool:
        return bool(self.hosting or self.seats or self.links or self.named_links or self.debts)


def read_ties(context: Context, player_id: str) -> Ties:
    erasure, person = erasure_of(context, player_id), context.merges.person(player_id)
    evenings = {i: evening for i, evening in _still_open_to_her(context).items() if not evening.deleted_at}
    hosted = {i for i, evening in evenings.items() if evening.host in erasure.people}
    coming = [
        Tie(evening=i, date=evening.date)
        for i, evening in evenings.items()
        if not evening.cancelled and is_to_come(context, i)
    ]
    links = live_links(context)
    hers = [x for x in links if x.player in erasure.people or (x.kind == "host" and x.evening in hosted)]
    return Ties(
        hosting=[tie for tie in coming if tie.evening in hosted],
        seats=[
            tie
            for tie in coming
            if not evenings[tie.evening].fundraiser and person in expected_on(context, tie.evening)
        ],
        links=hers,
        named_links=[link for link in links if link not in hers and erasure.names_her(link.label)],
        debts=[each for each in read_owing(Books.of(context)) if each.player == person and each.cents],
    )


def _still_open_to_her(context: Context) -> dict[str, Evening]:
    today = context.today()
    return context.evenings_where(lambda filed: filed.day >= today or filed.may_have_links(today))


def leave_nights(context: Context, fact: PlayersLeft) -> None:
    reached = [
        evening_id
        for evening_id, evening in _still_open_to_her(context).items()
        if evening.date >= context.today() or (evening.host in fact.players and evening.keys)
    ]
    announce_each(context, [LeftNight(evening=evening_id, who=fact) for evening_id in reached])


def leave_night(context: Context, fact: LeftNight) -> None:
    evening, who = context.stored_evening(fact.evening), fact.who
    if evening.host in who.players:
        evening = evening.without_host_link()
    if is_to_come(context, fact.evening):
        ref = kinds.REPLIES.of(context.generation, fact.evening)
        replies = (context.read(ref) or Replies()).after(evening.moves)
        if replies.queue:
            context.save(ref, replies.passed_on(who.players, None if who.has_own_seat else who.successor))
        can_come = not any(each.player == who.successor and each.answer == "out" for each in replies.queue)
        evening = evening.passing_on(who.players, who.successor, can_come)
    context.save_evening(fact.evening, evening)


def keep_hostess_current(context: Context, fact: EveningEdited) -> None:
    """However a night comes to be ahead, whoever has left does not host it."""
    evening, before = context.stored_evening(fact.evening), fact.before
    if evening.host is None or (before and _hosting(before) == _hosting(evening)):
        return
    # Written as it is, so that this and her leaving cannot both be decided without the other.
    context.unit.stage(context.roster_ref, context.roster)
    if context.roster.is_retired(context.merges.person(evening.host)) and is_to_come(context, fact.evening):
        context.save_evening(fact.evening, evening.hosted_by(None))


def _hosting(evening: Evening) -> object:
    return evening.host, evening.place, evening.note, evening.date
