"""The treasurer's page as one CSV file: the entries, the balance, and each player's sums."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

from chalicelib.service.context import Context
from chalicelib.service.money.ledger import Ledger, read_ledger
from chalicelib.service.responses import CSV, ExportOptions, File
from chalicelib.sheets.writing import Cells, to_csv

HEADINGS = ("Section", "Date", "What", "Player", "In", "Out", "Amount", "Paid", "Won", "Owes")


def ledger_file(context: Context, period_id: str, options: ExportOptions) -> File:
    ledger = read_ledger(context, period_id)
    content = to_csv([HEADINGS, *_entries(ledger), *_sums(ledger)], options.delimiter)
    return File(f"{context.club_id}-{period_id}-books.csv", CSV, content)


def _entries(ledger: Ledger) -> Iterator[Cells]:
    """Only what counts is under In and Out, so those columns add up."""
    for entry in ledger.entries:
        about: dict[str, str | date] = {"Date": entry.date, "What": entry.text}
        names = ", ".join(person.name for person in entry.people)
        if entry.voided:
            yield _row("Voided", about | {"Player": names}, Amount=entry.in_cents - entry.out_cents)
        elif entry.kind == "change":
            for person in entry.people:
                yield _row("Change, not settled", about | {"Player": person.name}, Amount=person.cents)
        elif not entry.people:
            yield _row("Entry", about, In=entry.in_cents, Out=entry.out_cents)
        else:
            for person in entry.people:
                came_in = person.cents
                if entry.kind in ("payouts", "settled", "spending"):
                    came_in = -person.cents
                yield _row("Entry", about | {"Player": person.name}, In=max(came_in, 0), Out=max(-came_in, 0))


def _sums(ledger: Ledger) -> Iterator[Cells]:
    yield _row("Balance", {"What": "Brought forward"}, Amount=ledger.brought_forward_cents)
    yield _row("Balance", {"What": "Came in"}, Amount=ledger.in_cents)
    yield _row("Balance", {"What": "Went out"}, Amount=ledger.out_cents)
    yield _row("Balance", {"What": "In the kitty"}, Amount=ledger.kitty_cents)
    for each in ledger.players:
        yield _row(
            "Player", {"Player": each.name}, Paid=each.paid_cents, Won=each.won_cents, Owes=each.owes_cents
        )
    for note in ledger.notes:
        yield _row("Note", {"What": note})


def _row(section: str, words: Mapping[str, str | date], **cents: int) -> Cells:
    amounts = {heading: Decimal(value).scaleb(-2) for heading, value in cents.items()}
    cells: dict[str, str | date | Decimal] = {"Section": section, **words, **amounts}
    return [cells.get(heading) for heading in HEADINGS]
