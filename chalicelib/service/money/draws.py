"""Random draws. Each is made once, and stays on record."""

import secrets

from pydantic import Field

from chalicelib.club.draws import MAX_DRAWS, Draw
from chalicelib.club.evening import Evening
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.core.model import Model
from chalicelib.game.prize_list import Prize, PrizeId
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import settlement
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.money.prizes import DrawView, draw_view


class WantedDraw(Model):
    prize: PrizeId = Field(description="Its id on the prize sheet.")


@act
def make_draw(context: Context, evening_id: str, prize_id: str) -> DrawView:
    """Of two phones at once, the second clashes, and then gets the first one's winner."""
    evening = context.evening(evening_id)
    if prize_id not in evening.draws:
        prize = _prize(evening, prize_id)
        check_allows(context, evening_id, "run")
        if len(evening.draws) >= MAX_DRAWS:
            raise Conflict(f"An evening can have at most {MAX_DRAWS} draws.")
        among = _in_the_hat(context, evening_id, evening, prize)
        made = Draw(title=prize.title, winner=secrets.choice(among), among=among, at=context.now())
        context.save_evening(evening_id, evening.but(draws=evening.draws | {prize_id: made}))
    return draw_view(context, context.evening(evening_id), prize_id)


def _prize(evening: Evening, prize_id: str) -> Prize:
    for prize in evening.rules.prizes:
        if prize.id == prize_id and prize.category == "draw":
            return prize
    raise NotFound("This evening has no such draw. Its prize sheet lists those that it has.", "prize")


def _in_the_hat(context: Context, evening_id: str, evening: Evening, prize: Prize) -> list[str]:
    settled = settlement(context, evening_id)
    if not settled.payers:
        raise Conflict("There is nobody to draw from. Tick who came first.")
    if prize.among == "everyone" and not evening.rules.one_prize_each:
        return settled.payers
    if prize.among == "no_prize" and not settled.totals:
        raise Conflict("This draw is among those who won nothing, so enter the results first.")
    winners = {player for award in settled.awards for player in award.payouts}
    among = [player for player in settled.payers if player not in winners]
    if not among:
        raise Conflict("Everyone has won a prize, so there is nobody to draw from.")
    return among
