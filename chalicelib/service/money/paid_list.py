"""An evening's list for the cash box: who has paid her buy-in, and who has not."""

from chalicelib.core.model import Flag, Model
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import settlement
from chalicelib.service.money.ledger_lines import people
from chalicelib.service.money.paid import mark_all_paid, paid_marks
from chalicelib.service.money.prizes import Payout


class PaidMark(Model):
    paid: Flag


class PaidList(Model):
    buy_in_cents: int
    paid: list[Payout]
    unpaid: list[Payout]


def read_paid(context: Context, evening_id: str) -> PaidList:
    buy_in = context.evening(evening_id).rules.buy_in_cents
    marks = paid_marks(context, evening_id)
    owed = {}
    if buy_in:
        owed = {player: buy_in for player in settlement(context, evening_id).payers if player not in marks}
    return PaidList(buy_in_cents=buy_in, paid=people(context, marks), unpaid=people(context, owed))


@act
def mark_everyone_paid(context: Context, evening_id: str) -> PaidList:
    mark_all_paid(context, evening_id, [person.id for person in read_paid(context, evening_id).unpaid])
    return read_paid(context, evening_id)
