"""The treasurer's pages: the money as it stands today, and the statement of a year or a season."""

from collections.abc import Callable
from urllib.parse import urlencode

from pydantic import TypeAdapter

from chalicelib.club.carried import is_recent_cause, recent_since
from chalicelib.club.periods import find_period
from chalicelib.core.errors import Impossible
from chalicelib.core.wording import amount, spoken
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge, merge_ticks
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.money import dues, entries
from chalicelib.service.money.books import Books
from chalicelib.service.money.entries import BooksSettings, NewEntry, Voiding
from chalicelib.service.money.ledger import read_ledger
from chalicelib.service.money.owing import (
    Owing,
    Payment,
    mark_paid_on_the_night,
    read_owing,
    settle,
    undo_marks,
)
from chalicelib.web.money.paid import moment
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
LATEST_LINES = 6
Told = dict[str, str]  # for the address of the page that follows


@route("GET", C + "/books", Need.MEMBER)
def money_today(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    entries.check_may_read(context)
    today = context.today()
    since = min(recent_since(today), context.register.days().get(call.asked("evening"), today))
    books = Books.of(context, since)
    owing = read_owing(books)
    lines = [line for line in books.lines[::-1] if line.can_be_voided or not line.voided]
    latest = [line for line in lines[:LATEST_LINES] if line.date >= since]
    running = [i for i, season in context.club.seasons.items() if season.start <= today <= season.end]
    causes = {i: each for i, each in books.evenings.items() if is_recent_cause(each, since)}
    return page(
        call,
        context,
        "books.html",
        errors,
        kitty=books.kitty_on(today),
        was_counted=any(not count.ends_currency for count in books.counts[-1:]),
        owing=owing,
        unmarked=_unmarked(books, owing),
        lines=latest,
        earlier=next((line.date.year for line in lines[len(latest) :]), today.year),
        period=running[-1] if running else today.year,
        causes=[
            (i, f"{each.rules.cause or 'Fundraiser'}, {spoken(each.date)}") for i, each in causes.items()
        ][::-1],
        players=choosable(context),
        shown_to_members=context.club.books_shown,
        asked={name: call.asked(name) for name in ("marked", "evening", "row", "opened")},
        sent=errors.form["form"] if errors else "",
    )


def _unmarked(books: Books, owing: list[Owing]) -> list[Owing]:
    """The buy-ins of past nights at which nobody at all is marked as paid."""
    today, merges = books.context.today(), books.context.merges
    unpaid = [each for each in owing if each.kind == "buy_in" and each.cents > 0 and each.since < today]
    return [each for each in unpaid if not books.cash[each.evening or ""].marks_by_person(merges)]


@route("GET", C + "/books/{period}", Need.MEMBER)
def statement(call: Call, context: Context, period: str, errors: FormErrors | None = None) -> Reply:
    find_period(period, context.club.seasons)  # its form sets dues, which `current` cannot have
    ledger, stored = read_ledger(context, period), dues.stored_dues(context, period)
    charged = context.merges.people(stored.players) if stored else context.roster.members(context.merges)
    return page(
        call,
        context,
        "statement.html",
        errors,
        ledger=ledger,
        lines=[line for line in reversed(ledger.entries) if line.kind != "change"],
        seasons=context.club.seasons,
        dues=amount(stored.cents if stored else None),
        charged=charged,
        players=choosable(context, charged),
        asked={"line": call.asked("line"), "dues": call.asked("dues")},
        sent=errors.form["form"] if errors else "",
    )


@route("POST", C + "/books", Need.ORGANISE)
def keep_books(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] not in FORMS:
            raise Impossible("This page has no such form. Load it again.")
        return _back(call, FORMS[form["form"]](context, form))

    return attempt(context, form, act, lambda errors: money_today(call, context, errors), {"cents": "amount"})


@route("POST", C + "/books/{period}", Need.ORGANISE)
def keep_statement(call: Call, context: Context, period: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] != "dues":
            return _back(call, _void(context, form))
        _set_dues(context, period, form)
        return redirect(call, f"/clubs/{context.club_id}/books", "dues-set")

    return attempt(context, form, act, lambda errors: statement(call, context, period, errors))


def _back(call: Call, told: Told) -> Reply:
    """To the row or the line that has changed."""
    anchor = told.get("row") or told.get("line")
    return redirect(call, f"{call.here}?{urlencode(told)}" + (f"#{anchor}" if anchor else ""))


def _write_entry(context: Context, form: Form) -> Told:
    cents = form.cents("amount")
    if not cents:
        raise Impossible("Type an amount such as 25 or 12.50.", "amount")
    if not form["kind"]:
        raise Impossible("Say whether the money came in or went out.", "kind")
    typed = {name: form[name] or None for name in ("kind", "date", "text", "player", "evening")}
    if form["kind"] == "to_cause":
        typed["kind"] = "spending"
    new = NewEntry.model_validate({"cents": cents, "to_cause": form["kind"] == "to_cause", **typed})
    if new.date and new.date > context.today():
        raise Impossible("That day is still to come. Write it in once the money has moved.", "date")
    entries.put_entry(context, form.id, new)
    return {"done": "written"}


def _count(context: Context, form: Form) -> Told:
    cents = form.cents("in_the_box")
    if cents is None:
        raise Impossible("Type what is in the box, or 0.", "in_the_box")
    entries.put_entry(context, form.id, NewEntry(kind="count", cents=cents))
    return {"done": "counted"}


def _settle(context: Context, form: Form) -> Told:
    if form["undo"]:
        entry_id, _, evening_id = form["undo"].partition(" ")
        entries.void_entry(context, entry_id, Voiding(voided=True, evening=evening_id or None))
        return {"row": form["row"]}
    kind, where, player = (*form["row"].split("."), "", "")[:3]
    typed = {"kind": kind, "period" if kind == "dues" else "evening": where, "player": player or None}
    part = form.cents("part")  # whichever button: Enter in that box presses the first
    if form["how"] == "part" and not part:
        raise Impossible("Type how much of it was paid.", "part")
    whole = Payment.model_validate(typed | {"owed": TypeAdapter(int).validate_python(form["owed"])})
    if part or form["how"] != "let-go":
        settle(context, whole.but(cents=part))
    rest = abs(whole.owed) - (part or 0)
    if form["how"] == "let-go" and rest:
        settle(context, whole.but(owed=rest if whole.owed > 0 else -rest, forgiven=True))
    return {"row": form["row"], "opened": form["how"] if form["how"] != "all" else ""}


def _all_paid(context: Context, form: Form) -> Told:
    if form["undo_marks"]:
        undo_marks(context, moment(form, "undo_marks"))
        return {"done": "undone"}
    books = Books.of(context)
    seen = [each for each in _unmarked(books, read_owing(books)) if each.evening in form["nights"].split()]
    return {"marked": mark_paid_on_the_night(context, seen).isoformat()}


def _void(context: Context, form: Form) -> Told:
    verb, entry_id, evening_id = (*form["entry"].split(" "), "", "")[:3]
    entries.void_entry(context, entry_id, Voiding(voided=verb == "void", evening=evening_id or None))
    return {"line": f"{entry_id}_{evening_id}"}


def _show(context: Context, form: Form) -> Told:
    entries.show_books(context, BooksSettings(shown_to_members=form["to"] == "members"))
    return {"done": "saved"}


FORMS: dict[str, Callable[[Context, Form], Told]] = {
    "entry": _write_entry,
    "count": _count,
    "settle": _settle,
    "all-paid": _all_paid,
    "entries": _void,
    "show": _show,
}


def _set_dues(context: Context, period: str, form: Form) -> None:
    charged = form.all("charged")
    if stored := dues.stored_dues(context, period):
        on_roster = set(map(context.merges.person, stored.players)) & context.roster.players.keys()
        charged = merge_ticks(form, "charged", sorted(on_roster))
        form = merge(form, {"dues": amount(stored.cents)})
    cents = form.cents("dues")
    if cents is None:
        raise Impossible("Type the dues, or 0 for none.", "dues")
    dues.put_dues(context, period, dues.NewDues(cents=cents, players=charged))
