"""Write in the books by hand, void what is there, and say who may read it."""

from typing import Annotated

from pydantic import Field

from chalicelib.club.ledger import BUY_INS, Entry, EntryKind, PaidMarks, PaidOut, handout_id
from chalicelib.club.periods import Day
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Cents, Flag, Id, Model
from chalicelib.core.names import Name, check_visible
from chalicelib.service.context import Context
from chalicelib.service.money.ledger_payouts import note_closing, stored_evening
from chalicelib.service.responses import Stored
from chalicelib.store import kinds


class NewEntry(Model):
    kind: EntryKind
    cents: Annotated[Cents, Field(ge=1)]
    date: Day | None = Field(None, description="Today without it.")
    text: Name | None = Field(None, description="What it was for. Only dues can go without.")
    player: Id | None = Field(None, description="Who paid, or was paid. Dues need one.")
    period: Id | None = Field(None, description="For dues: the season or year that they are for.")


class Voiding(Model):
    voided: Flag
    evening: Id | None = Field(None, description="For an entry that has one.")


class BooksSettings(Model):
    shown_to_members: Flag


def check_may_read(context: Context) -> None:
    if context.caller.role != "organiser" and not context.club.books_shown:
        raise Forbidden("This club's books are for its organisers. They can show them to members.")


def show_books(context: Context, wanted: BooksSettings) -> BooksSettings:
    context.change_club(lambda club: club.but(books_shown=wanted.shown_to_members))
    return wanted


def put_entry(context: Context, entry_id: str, new: NewEntry) -> Stored[Entry]:
    """A repeat changes nothing, so it does not bring back an entry that was voided meanwhile."""
    _check(context, new)
    created = False

    def put(stored: Entry | None) -> Entry:
        nonlocal created
        created = stored is None
        day = new.date or (stored.date if stored else context.today())
        entry = Entry(**dict(new.but(date=day)))
        if stored and stored.but(voided=False) != entry:
            raise Conflict(
                "Another entry has this id. To correct it, void it and write a new one.",
                "entry",
                code="already_stored",
            )
        return stored or entry

    entry = context.change(kinds.ENTRY.all(context.life).at(entry_id), put)
    return Stored(entry, created=created)


def _check(context: Context, new: NewEntry) -> None:
    check_visible(new.text, None, "text")
    if new.player and new.player not in context.roster.players:
        raise Impossible(f"There is no player with the id {new.player} on the roster.", "player")
    if new.kind != "dues":
        if not new.text:
            raise Impossible("Say what it was for.", "text")
        if new.period:
            raise Impossible("Only dues have a period.", "period")
    elif not new.player:
        raise Impossible("Say whose dues these are.", "player")
    elif not new.period or not context.read(kinds.DUES.all(context.life).at(new.period)):
        raise Impossible("Name a season or year that has dues.", "period")


def void_entry(context: Context, entry_id: str, wanted: Voiding) -> Voiding:
    def void(stored: Entry | None) -> Entry:
        if stored is None:
            raise _no_entry(entry_id)
        return stored.but(voided=wanted.voided)

    if wanted.evening is None:
        context.change(kinds.ENTRY.all(context.life).at(entry_id), void)
    elif entry_id == BUY_INS:
        _void_buy_ins(context, wanted.evening, wanted.voided)
    else:
        _void_handout(context, wanted.evening, entry_id, wanted.voided)
    return wanted


def _void_buy_ins(context: Context, evening_id: str, voided: bool) -> None:
    def void(stored: PaidMarks | None) -> PaidMarks:
        if stored is None:
            raise _no_entry(BUY_INS)
        return stored.but(voided=voided)

    if not stored_evening(context, evening_id).deleted_at:
        raise Conflict("To take a buy-in back, take off its Paid mark on the evening's page.")
    context.change(kinds.PAID.of(context.life, evening_id), void)


def _void_handout(context: Context, evening_id: str, entry_id: str, voided: bool) -> None:
    def void(stored: PaidOut | None) -> PaidOut:
        handouts = {handout_id(n): each for n, each in enumerate(stored.handouts if stored else [])}
        if stored is None or entry_id not in handouts:
            raise _no_entry(entry_id)
        handouts[entry_id] = handouts[entry_id].but(voided=voided)
        return stored.but(handouts=list(handouts.values()))

    note_closing(context, evening_id)
    context.change(kinds.PAID_OUT.of(context.life, evening_id), void)


def _no_entry(entry_id: str) -> NotFound:
    return NotFound(f"The books have no entry with the id {entry_id}.", "entry")
