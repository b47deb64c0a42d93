"""The demo club's books: nearly everyone has paid."""

from datetime import date

from chalicelib.service.context import Context
from chalicelib.service.money.dues import NewDues, pay_dues, put_dues
from chalicelib.service.money.ledger_entries import NewEntry, put_entry
from chalicelib.service.money.paid import mark_all_paid


def keep_books(context: Context, days: list[date], members: list[str]) -> None:
    for day in days:
        mark_all_paid(context, str(day), context.evening(str(day)).players)
    tonight = str(context.today())
    mark_all_paid(context, tonight, context.evening(tonight).players[2:])
    put_dues(context, "this-season", NewDues(cents=2000))
    for member in members[2:]:
        pay_dues(context, "this-season", member)
    put_entry(context, "raffle", NewEntry(kind="income", cents=4500, date=days[-2], text="Pie raffle"))
    put_entry(
        context, "dice", NewEntry(kind="spending", cents=1899, date=days[-1], text="New dice and a bell")
    )
