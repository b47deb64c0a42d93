"""Dues for a season or a year: what they are, and who is charged."""

from typing import Annotated

from pydantic import Field

from chalicelib.club.ledger import Dues
from chalicelib.club.periods import find_period
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Cents, Id, Model
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.store import kinds


class NewDues(Model):
    cents: Cents = Field(description="A head. With 0 nobody owes any, and what was paid stays.")
    players: Annotated[list[Id], Field(max_length=MAX_PLAYERS)] | None = Field(
        None, description="Who is charged. Without it: those charged so far, or else today's members."
    )


def stored_dues(context: Context, period_id: str) -> Dues | None:
    dues = context.read(kinds.DUES.all(context.generation).at(period_id))
    return dues and _following(context, period_id, dues)


def all_dues(context: Context) -> dict[str, Dues]:
    stored = context.docs.each(kinds.DUES.all(context.generation))
    return {period_id: _following(context, period_id, dues) for period_id, dues in stored.items()}


def _following(context: Context, period_id: str, dues: Dues) -> Dues:
    """A season that is renamed or moved takes its dues along."""
    season = context.club.seasons.get(period_id)
    return dues.but(title=season.name, start=season.start, end=season.end) if season else dues


def existing_dues(context: Context, period_id: str) -> Dues:
    dues = stored_dues(context, period_id)
    if dues is None:
        raise NotFound(f"No dues are set for {period_id}.", "period")
    return dues


@act
def put_dues(context: Context, period_id: str, new: NewDues) -> Dues:
    stored = stored_dues(context, period_id)
    period = stored or find_period(period_id, context.club.seasons)

    for player in new.players or []:
        context.roster.player(player)
    players = new.players
    if players is None:
        players = stored.players if stored else context.roster.members(context.merges)
    charged = sorted(set(players))
    dues = Dues(title=period.title, start=period.start, end=period.end, cents=new.cents, players=charged)
    context.save(kinds.DUES.all(context.generation).at(period_id), dues)
    return dues
