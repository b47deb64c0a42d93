"""The lines of the books, writing in them by hand, and voiding. Their words name nobody: people are ids."""

from collections.abc import Mapping
from datetime import date as Date
from typing import Annotated, Literal

from pydantic import Field

from chalicelib.club.ledger import BUY_INS, Dues, Entry, EntryKind, PaidMarks, handout_id
from chalicelib.club.periods import Day
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Cents, Flag, Id, Model
from chalicelib.core.names import Name, alphabetical, check_visible
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.money.payouts import paid_out, save_handouts
from chalicelib.service.money.prizes import Payout
from chalicelib.service.responses import Stored
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref


class LedgerEntry(Model):
    id: str = Field(description="With `evening`, it names the entry.")
    kind: EntryKind | Literal["buy_ins", "payouts", "settled", "change"] = Field(
        description="A `change` moves no money until it is settled."
    )
    date: Date
    text: str
    evening: str | None = None
    in_cents: int = 0
    out_cents: int = 0
    people: list[Payout] = Field([], description="In a change, what she should give back is negative.")
    voided: bool = Field(False, description="It counts nowhere.")
    can_be_voided: bool = True


def people(context: Context, cents: Mapping[str, int]) -> list[Payout]:
    found = [
        Payout(id=p, name=context.shown.name(p), cents=c) for p, c in context.merges.added_up(cents).items()
    ]
    return sorted(found, key=lambda each: alphabetical(each.name))


def written_line(context: Context, entry_id: str, entry: Entry, dues: Mapping[str, Dues]) -> LedgerEntry:
    text = entry.text or "Dues"
    if not entry.text and entry.period and entry.period in dues:
        text = f"Dues for {dues[entry.period].title}"
    line = LedgerEntry(id=entry_id, kind=entry.kind, date=entry.date, text=text, voided=entry.voided)
    if entry.player:
        line = line.but(people=people(context, {entry.player: entry.cents}))
    if entry.kind == "spending":
        return line.but(out_cents=entry.cents)
    return line.but(in_cents=entry.cents)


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


@act
def show_books(context: Context, wanted: BooksSettings) -> BooksSettings:
    context.save_club(context.club.but(books_shown=wanted.shown_to_members))
    return wanted


@act
def put_entry(context: Context, entry_id: str, new: NewEntry) -> Stored[Entry]:
    """A repeat changes nothing, so it does not bring back an entry that was voided meanwhile."""
    _check(context, new)
    ref = kinds.ENTRY.all(context.generation).at(entry_id)
    stored = context.read(ref)
    entry = Entry(**dict(new.but(date=new.date or (stored.date if stored else context.today()))))
    if stored is None:
        context.save(ref, entry)
    elif stored.but(voided=False) != entry:
        message = "Another entry has this id. To correct it, void it and write a new one."
        raise Conflict(message, "entry", code="already_stored")
    return Stored(stored or entry, created=stored is None)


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
    elif not new.period or not context.read(kinds.DUES.all(context.generation).at(new.period)):
        raise Impossible("Name a season or year that has dues.", "period")


@act
def void_entry(context: Context, entry_id: str, wanted: Voiding) -> Voiding:
    if wanted.evening is None:
        _void(context, kinds.ENTRY.all(context.generation).at(entry_id), entry_id, wanted.voided)
    elif entry_id != BUY_INS:
        _void_handout(context, wanted.evening, entry_id, wanted.voided)
    elif context.stored_evening(wanted.evening).deleted_at:
        _void(context, kinds.PAID.of(context.generation, wanted.evening), entry_id, wanted.voided)
    else:
        raise Conflict("To take a buy-in back, take off its Paid mark on the evening's page.")
    return wanted


def _void(context: Context, ref: Ref[Entry | PaidMarks], entry_id: str, voided: bool) -> None:
    stored = context.read(ref)
    if stored is None:
        raise _no_entry(entry_id)
    context.save(ref, stored.but(voided=voided))


def _void_handout(context: Context, evening_id: str, entry_id: str, voided: bool) -> None:
    paid = paid_out(context, evening_id)
    handouts = {handout_id(number): each for number, each in enumerate(paid.handouts)}
    if entry_id not in handouts:
        raise _no_entry(entry_id)
    handouts[entry_id] = handouts[entry_id].but(voided=voided)
    save_handouts(context, evening_id, list(handouts.values()))


def _no_entry(entry_id: str) -> NotFound:
    return NotFound(f"The books have no entry with the id {entry_id}.", "entry")
