"""Draws, among those who are in the room."""

import secrets

from pydantic import Field

from chalicelib.club.evening import MAX_DRAWS, Draw, Evening
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.core.model import Id, Model
from chalicelib.game.prize_list import Prize, PrizeId
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.money.prizes import DrawView, draw_view
from chalicelib.service.play.live import settlement


class WantedDraw(Model):
    prize: PrizeId = Field(description="Its id on the prize sheet.")
    not_here: Id | None = Field(None, description="Its winner, who has gone. It is drawn again without her.")


@act
def make_draw(context: Context, evening_id: str, wanted: WantedDraw) -> DrawView:
    """Of two phones at once, the second clashes, and then gets the first one's winner."""
    evening, person = context.evening(evening_id), context.merges.person_if_any
    stored = evening.draws.get(wanted.prize)
    if stored is None or person(stored.winner) == person(wanted.not_here):
        prize = _prize(evening, wanted.prize)
        check_allows(context, evening_id, "run")
        if stored is None and len(evening.draws) >= MAX_DRAWS:
            raise Conflict(f"A night can have at most {MAX_DRAWS} draws.")
        not_here = [*stored.not_here, stored.winner] if stored else []
        among = _in_the_hat(context, evening_id, prize, not_here)
        made = Draw(
            title=prize.title, winner=secrets.choice(among), among=among, at=context.now(), not_here=not_here
        )
        context.save_evening(evening_id, evening.but(draws=evening.draws | {prize.id: made}))
    return draw_view(context, context.evening(evening_id), wanted.prize)


def _prize(evening: Evening, prize_id: str) -> Prize:
    for prize in evening.rules.prizes:
        if prize.id == prize_id and prize.category == "draw":
            return prize
    raise NotFound("This night has no such draw. Its prize sheet lists those that it has.", "prize")


def _in_the_hat(context: Context, evening_id: str, prize: Prize, not_here: list[str]) -> list[str]:
    night, settled = context.night(evening_id), settlement(context, evening_id)
    missed = [player for draw in night.evening.draws.values() for player in draw.not_here]
    gone = night.gone | set(night.people(missed + not_here))
    in_the_room = [player for player in settled.payers if player not in gone]
    if not in_the_room:
        raise Conflict("There is nobody to draw from. Choose who came first.")
    if prize.among == "everyone" and not night.evening.rules.one_prize_each:
        return in_the_room
    if prize.among == "no_prize" and not settled.totals:
        raise Conflict("This draw is among those who won nothing, so enter the results first.")
    winners = {player for award in settled.awards for player in award.payouts}
    among = [player for player in in_the_room if player not in winners]
    if not among:
        raise Conflict("Everyone here has won a prize, so there is nobody to draw from.")
    return among
