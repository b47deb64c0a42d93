"""Writing in the books by hand, counting the cash box, and voiding."""

from pydantic import Field

from chalicelib.club.ledger import Cash, Entry, EntryKind, Mark
from chalicelib.club.periods import Day
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Cents, Flag, Id, Model
from chalicelib.core.names import Name, check_visible
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import CurrencyChanged, SignChanged
from chalicelib.service.money.cash import save_cash
from chalicelib.service.money.dues import all_dues, stored_dues
from chalicelib.service.responses import Stored
from chalicelib.store import kinds

BUY_INS = "buy-ins"  # the id of an evening's first line for them


def mark_id(mark: Mark) -> str:
    return f"paid-{mark.number}"


def handout_id(position: int) -> str:
    return f"prizes-{position + 1}"


class NewEntry(Model):
    kind: EntryKind = Field(
        description="A `count` says what the cash box held. The kitty goes on from there."
    )
    cents: Cents = Field(description="Only a count can be 0.")
    date: Day | None = Field(None, description="Today without it.")
    text: Name | None = Field(None, description="What it was for. Dues and counts can go without.")
    player: Id | None = Field(None, description="Who paid, or was paid. Dues need one.")
    period: Id | None = Field(None, description="For dues: the season or year that they are for.")
    evening: Id | None = Field(
        None, description="For a raffle, a donation or a cost: the evening to whose takings it belongs."
    )
    to_cause: Flag = Field(False, description="Spending that hands over what that evening raised.")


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
    if new.evening:
        _check_for_evening(context, entry_id, new.evening, new)
    stored = stored_entry(context, entry_id, new.evening)
    day = new.date or (stored.date if stored else context.today())
    entry = Entry(
        **new.model_dump(exclude={"date", "evening"}), date=day, at=stored.at if stored else context.clock()
    )
    if stored is None:
        save_entry(context, entry_id, new.evening, entry)
    elif stored.but(voided=False) != entry:
        message = "Another entry has this id. To correct it, void it and write a new one."
        raise Conflict(message, "entry", code="already_stored")
    return Stored(stored or entry, created=stored is None)


def save_entry(context: Context, entry_id: str, evening_id: str | None, entry: Entry) -> None:
    if evening_id is None:
        context.save(kinds.ENTRY.all(context.generation).at(entry_id), entry)
    else:
        cash = context.cash(evening_id)
        save_cash(context, evening_id, cash.but(entries=cash.entries | {entry_id: entry}))


def stored_entry(context: Context, entry_id: str, evening_id: str | None) -> Entry | None:
    if evening_id is None:
        return context.read(kinds.ENTRY.all(context.generation).at(entry_id))
    return context.cash(evening_id).entries.get(entry_id)


def _check(context: Context, new: NewEntry) -> None:
    check_visible(new.text, None, "text")
    if new.player and new.player not in context.roster.players:
        raise Impossible(f"There is no player with the id {new.player} on the roster.", "player")
    is_count, is_dues = new.kind == "count", new.kind == "dues"
    faults = [
        (not is_count and not new.cents, "The amount must be more than 0.", "cents"),
        (is_count and new.date and new.date > context.today(), "That day is still to come.", "date"),
        (is_count and new.player, "A count of the box is nobody's.", "player"),
        (not (is_count or is_dues or new.text), "Say what it was for.", "text"),
        (new.period and not is_dues, "Only dues have a period.", "period"),
        (is_dues and not new.player, "Say whose dues these are.", "player"),
        (
            is_dues and not (new.period and stored_dues(context, new.period)),
            "Name a season or year that has dues.",
            "period",
        ),
        (new.to_cause and not new.evening, "Say which night raised it.", "evening"),
    ]
    for is_wrong, message, field in faults:
        if is_wrong:
            raise Impossible(message, field)


def _check_for_evening(context: Context, entry_id: str, evening_id: str, new: NewEntry) -> None:
    context.evening(evening_id)
    if new.kind != "spending" and (new.kind != "income" or new.to_cause):
        raise Impossible("A night has income and spending, and only spending goes to a cause.", "kind")
    if entry_id.startswith((BUY_INS, "paid-", "prizes-", "rest-of-pot")):
        raise Impossible("Such ids are kept for the night's own lines. Choose another.", "entry")


@act
def void_entry(context: Context, entry_id: str, wanted: Voiding) -> Voiding:
    if stored := stored_entry(context, entry_id, wanted.evening):
        save_entry(context, entry_id, wanted.evening, stored.but(voided=wanted.voided))
    elif wanted.evening:
        save_cash(context, wanted.evening, _voiding(context, wanted.evening, entry_id, wanted.voided))
    else:
        raise _no_entry(entry_id)
    return wanted


def _voiding(context: Context, evening_id: str, entry_id: str, voided: bool) -> Cash:
    cash = context.cash(evening_id)
    if entry_id.startswith(BUY_INS):
        if not context.stored_evening(evening_id).deleted_at:
            raise Conflict("To take a buy-in back, take off its Paid mark on the night's page.")
        return cash.but(marks_voided=voided)
    marks = {mark_id(mark): mark for mark in cash.marks}
    if entry_id in marks:
        marks[entry_id] = marks[entry_id].but(voided=voided)
        return cash.but(marks=list(marks.values()))
    handouts = {handout_id(position): each for position, each in enumerate(cash.handouts)}
    if entry_id not in handouts:
        raise _no_entry(entry_id)
    handouts[entry_id] = handouts[entry_id].but(voided=voided)
    return cash.but(handouts=list(handouts.values()), provisional=False)


def _no_entry(entry_id: str) -> NotFound:
    return NotFound(f"The books have no entry with the id {entry_id}.", "entry")


def follow_currency(context: Context, fact: CurrencyChanged) -> None:
    """Other money is a new, empty kitty. A new sign for the same money holds for the past too."""
    if not fact.new_kitty:
        paid = [i for i, evening in context.stored_evenings().items() if evening.currency == fact.before]
        announce_each(context, [SignChanged(evening=evening_id) for evening_id in paid])
    elif has_books(context):
        start = Entry(
            kind="count", cents=0, date=context.today(), at=context.clock(), ends_currency=fact.before
        )
        for period_id, dues in all_dues(context).items():
            ended = dues.but(currency=dues.currency or fact.before)
            context.save(kinds.DUES.all(context.generation).at(period_id), ended)
        save_entry(context, f"kitty-{context.unit.act_id[:12]}", None, start)


def take_new_sign(context: Context, fact: SignChanged) -> None:
    evening = context.stored_evening(fact.evening)
    context.save_evening(fact.evening, evening.but(currency=context.club.settings.currency))


def has_books(context: Context) -> bool:
    return any(context.docs.each(kind.all(context.generation), limit=1) for kind in (kinds.ENTRY, kinds.CASH))
