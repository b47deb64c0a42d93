"""Prizes, closing, paid marks, dues and the books."""

from chalicelib.api.paths import C, E
from chalicelib.club.ledger import Dues, Entry
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.money import draws, dues, entries, ledger, owing, paid, prizes
from chalicelib.service.money.books import LedgerEntry
from chalicelib.service.money.entries import BooksSettings, NewEntry, Voiding
from chalicelib.service.money.ledger import EveryonePaid, Ledger, ledger_file
from chalicelib.service.money.paid import PaidList, PaidMark
from chalicelib.service.responses import CSV, ExportOptions, File, Stored

route = Routes("The books")


@route("GET", E + "/paid", Need.HOST)
def read_paid(context: Context, evening: str) -> PaidList:
    """Read who has paid the evening's buy-in, and who has not."""
    return paid.read_paid(context, evening)


@route("PUT", E + "/paid/{player}", Need.HOST)
def put_paid(context: Context, evening: str, player: str, body: PaidMark) -> PaidList:
    """Mark a buy-in as paid, or say that it never was. Safe to repeat."""
    paid.mark_paid(context, evening, player, body.paid)
    return paid.read_paid(context, evening)


@route("POST", E + "/paid/{player}/refund", Need.HOST)
def refund(context: Context, evening: str, player: str) -> PaidList:
    """Say that she has been given back what she paid. Safe to repeat."""
    paid.refund(context, evening, player)
    return paid.read_paid(context, evening)


@route("POST", E + "/paid", Need.HOST)
def mark_everyone_paid(context: Context, evening: str) -> PaidList:
    """Mark everyone who came as paid."""
    return paid.mark_everyone_paid(context, evening)


@route("GET", C + "/ledger/{period}", Need.MEMBER)
def read_ledger(context: Context, period: str) -> Ledger:
    """Read a period's books. Members may only if the club shows them."""
    return ledger.read_ledger(context, period)


@route("GET", C + "/ledger/{period}/books.csv", Need.MEMBER, gives=CSV, heavy=True)
def download_ledger(context: Context, period: str, query: ExportOptions) -> File:
    """Download a period's books."""
    return ledger_file(context, period, query)


@route("POST", C + "/ledger/{period}/paid", Need.ORGANISE)
def mark_period_paid(context: Context, period: str, body: EveryonePaid) -> Ledger:
    """Mark every buy-in of a period as paid."""
    ledger.mark_period_paid(context.afresh(), period, body)  # it may take more than one commit
    return ledger.read_ledger(context.afresh(), period)


@route("PUT", C + "/ledger-entries/{entry}", Need.ORGANISE)
def put_ledger_entry(context: Context, entry: str, body: NewEntry) -> Stored[Entry]:
    """Write in income, spending, dues or a count of the box, under an id that you choose. Safe to repeat."""
    return entries.put_entry(context, entry, body)


@route("PATCH", C + "/ledger-entries/{entry}", Need.ORGANISE)
def void_ledger_entry(context: Context, entry: str, body: Voiding) -> Voiding:
    """Void an entry, or bring it back."""
    return entries.void_entry(context, entry, body)


@route("POST", C + "/ledger-payments", Need.ORGANISE)
def settle_owing(context: Context, body: owing.Payment) -> LedgerEntry:
    """Settle one row of the ledger's `owing`, or a part of it. To undo that, void the entry."""
    return owing.settle(context, body)


@route("POST", C + "/ledger-settlements", Need.ORGANISE)
def settle_ledger_change(context: Context, body: owing.Settling) -> owing.Settling:
    """Say that the cash has followed a change to a closed evening's prizes. Safe to repeat."""
    owing.settle_change(context, body.evening, body.change)
    return body


@route("PUT", C + "/ledger-settings", Need.ORGANISE)
def put_ledger_settings(context: Context, body: BooksSettings) -> BooksSettings:
    """Show the books to members, or keep them to organisers."""
    return entries.show_books(context, body)


@route("GET", C + "/dues/{period}", Need.ORGANISE)
def read_dues(context: Context, period: str) -> Dues:
    """Read a season's or a year's dues, and who is charged."""
    return dues.existing_dues(context, period)


@route("PUT", C + "/dues/{period}", Need.ORGANISE)
def put_dues(context: Context, period: str, body: dues.NewDues) -> Dues:
    """Set a season's or a year's dues."""
    return dues.put_dues(context, period, body)


@route("POST", E + "/close", Need.HOST, group="Evenings")
def close_evening(context: Context, evening: str, body: prizes.Closing) -> Stored[EveningView]:
    """Close an evening, and write down its buy-ins and prizes. Its scorer keys can then only read."""
    return prizes.close_evening(context, evening, body)


@route("GET", E + "/prizes", Need.FOLLOW, group="Evenings")
def read_prizes(context: Context, evening: str) -> prizes.PrizeSheet:
    """Read the prize sheet, with a text summary."""
    return prizes.read_prizes(context, evening)


@route("POST", E + "/draws", Need.HOST, group="Evenings")
def make_draw(context: Context, evening: str, body: draws.WantedDraw) -> prizes.DrawView:
    """Draw a prize's winner among those in the room. A repeat answers with the same draw."""
    return draws.make_draw(context, evening, body)
