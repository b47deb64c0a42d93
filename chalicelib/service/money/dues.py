"""Dues for a season or a year: what they are, and who has yet to pay."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from chalicelib.club.ledger import Dues, Entry
from chalicelib.club.periods import find_period
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Cents, Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.money.entries import NewEntry, put_entry
from chalicelib.store import kinds


class NewDues(Model):
    cents: Cents = Field(description="A head. With 0 nobody owes any, and what was paid stays.")
    players: Annotated[list[Id], Field(max_length=MAX_PLAYERS)] | None = Field(
        None, description="Who is charged. Without it: those charged so far, or else today's members."
    )


def stored_dues(context: Context, period_id: str) -> Dues | None:
    return context.read(kinds.DUES.all(context.generation).at(period_id))


def existing_dues(context: Context, period_id: str) -> Dues:
    dues = stored_dues(context, period_id)
    if dues is None:
        raise NotFound(f"No dues are set for {period_id}.", "period")
    return dues


@act
def put_dues(context: Context, period_id: str, new: NewDues) -> Dues:
    stored = stored_dues(context, period_id)
    period = stored or find_period(period_id, context.club.seasons)
    if period_id in context.club.seasons:
        period = find_period(period_id, context.club.seasons)
    for player in new.players or []:
        context.roster.player(player)
    players = new.players
    if players is None:
        players = stored.players if stored else context.roster.members(context.merges)
    charged = sorted(set(players))
    dues = Dues(title=period.title, start=period.start, end=period.end, cents=new.cents, players=charged)
    context.save(kinds.DUES.all(context.generation).at(period_id), dues)
    return dues


def unpaid_dues(context: Context, period_id: str, dues: Dues, entries: Iterable[Entry]) -> dict[str, int]:
    """Cents by person, whenever the payments were made."""
    charged = [context.merges.person(player) for player in dues.players if player in context.roster.players]
    owed = Counter[str](dict.fromkeys(charged, dues.cents))
    for entry in entries:
        if entry.period == period_id and entry.player and not entry.voided:
            owed[context.merges.person(entry.player)] -= entry.cents
    return dict(+owed)


@act
def pay_dues(context: Context, period_id: str, player: str) -> None:
    """Whatever she still owes. Two phones at once make the same id, and so one entry."""
    dues = existing_dues(context, period_id)
    person = context.merges.person(player)
    entries = context.docs.each(kinds.ENTRY.all(context.generation)).values()
    if cents := unpaid_dues(context, period_id, dues, entries).get(person):
        earlier = sum(entry.period == period_id and entry.player == person for entry in entries)
        entry_id = "dues-" + etag_of(f"{period_id} {person} {earlier}").strip('"')[:16]
        put_entry(context, entry_id, NewEntry(kind="dues", cents=cents, player=person, period=period_id))
