"""Finishing a night is its bookkeeping: everyone has paid, unless it is said otherwise, and so have we."""

from collections.abc import Collection

from chalicelib.club.ledger import REST_OF_POT, Entry, Handout, money_in
from chalicelib.service.context import Context
from chalicelib.service.facts import EveningEdited, ScoresWritten
from chalicelib.service.money.cash import is_settled, note_what_is_due, save_cash
from chalicelib.service.money.paid import mark_all_paid, mark_paid, paid_marks, read_paid
from chalicelib.service.play.live import settlement


def collect_buy_ins(context: Context, evening_id: str, unpaid: Collection[str] | None) -> None:
    """Without `unpaid`, marks that someone has made are taken to be the whole truth."""
    evening = context.evening(evening_id)
    if not evening.rules.buy_in_cents or (evening.fundraiser and unpaid is None):
        return
    everyone = unpaid is not None or not paid_marks(context, evening_id)
    for player in paid_marks(context, evening_id).keys() & context.merges.people(unpaid or []):
        mark_paid(context, evening_id, player, False)
    if everyone:
        excepted = context.merges.people(unpaid or [])
        mark_all_paid(
            context, evening_id, [p for p in settlement(context, evening_id).payers if p not in excepted]
        )
    save_cash(context, evening_id, context.cash(evening_id).but(everyone_paid=everyone))


def pay_out_at_closing(context: Context, fact: EveningEdited) -> None:
    if not is_settled(context, fact.evening):
        return
    evening, before = context.evening(fact.evening), fact.before
    if context.cash(fact.evening).everyone_paid is None:
        collect_buy_ins(context, fact.evening, None)
    is_first = not context.cash(fact.evening).handouts or context.cash(fact.evening).provisional
    if is_first or (before and before.pot_cents != evening.pot_cents):
        _write_in_typed_pot(context, fact.evening)
    cash = context.cash(fact.evening)
    if not cash.handouts:
        _pay_out(context, fact.evening)
    elif before and before.edition != evening.edition:
        save_cash(context, fact.evening, cash.but(provisional=False))
    note_what_is_due(context, fact.evening)


def pay_out_late_scores(context: Context, fact: ScoresWritten) -> None:
    """An evening that was closed empty is still being typed in, until a score of it is corrected."""
    if not is_settled(context, fact.evening):
        return
    cash = context.cash(fact.evening)
    if cash.provisional and fact.corrects:
        save_cash(context, fact.evening, cash.but(provisional=False))
    elif cash.provisional:
        if cash.everyone_paid:
            newcomers = [each for each in settlement(context, fact.evening).payers if each not in cash.came]
            mark_all_paid(context, fact.evening, newcomers)
        _write_in_typed_pot(context, fact.evening)
        _pay_out(context, fact.evening, still_typing=True)
    note_what_is_due(context, fact.evening)


def _pay_out(context: Context, evening_id: str, still_typing: bool = False) -> None:
    settled = settlement(context, evening_id)
    paid = Handout(cents=settled.payouts, date=context.today(), at=context.clock())
    handouts = [paid] if settled.totals or settled.payouts else []
    save_cash(
        context, evening_id, settled.cash.but(handouts=handouts, provisional=still_typing or not handouts)
    )


def _write_in_typed_pot(context: Context, evening_id: str) -> None:
    """A pot that was typed is money that came in. What the buy-ins do not explain is a line of its own."""
    evening, cash = context.evening(evening_id), context.cash(evening_id)
    stored = cash.entries.get(REST_OF_POT)
    without = cash.but(entries={i: entry for i, entry in cash.entries.items() if i != REST_OF_POT})
    # Whoever has yet to pay is listed as owing, so her share is not written in a second time.
    owed = sum(each.cents for each in read_paid(context, evening_id).unpaid)
    rest = (evening.pot_cents or 0) - owed - (without.takings if evening.fundraiser else money_in(cash.marks))
    if rest > 0:
        day = min(evening.date, context.today())
        entry = stored or Entry(
            kind="income", cents=0, date=day, at=context.clock(), text="The rest of the pot"
        )
        without = without.but(entries=without.entries | {REST_OF_POT: entry.but(cents=rest)})
    save_cash(context, evening_id, without)
