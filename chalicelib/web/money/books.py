"""The treasurer's page, and the paid marks on an evening's. Each button changes one mark only."""

from collections.abc import Callable

from chalicelib.club.periods import find_period, year_of
from chalicelib.core.errors import Impossible
from chalicelib.core.wording import amount
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge, merge_ticks
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.money import dues, entries
from chalicelib.service.money.entries import BooksSettings, NewEntry, Voiding
from chalicelib.service.money.ledger import EveryonePaid, mark_period_paid, read_ledger
from chalicelib.service.money.paid import mark_all_paid, mark_paid, read_paid
from chalicelib.service.money.payouts import settle_change
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import Action, attempt, page, redirect

route = Routes()


@route("GET", C + "/books", Need.MEMBER)
def current_books(call: Call, context: Context) -> Reply:
    entries.check_may_read(context)
    today = context.today()
    running = [i for i, season in context.club.seasons.items() if season.start <= today <= season.end]
    period = running[-1] if running else year_of(today).id
    return redirect(call, f"{call.here}/{period}")


@route("GET", C + "/books/{period}", Need.MEMBER)
def books(call: Call, context: Context, period: str, errors: FormErrors | None = None) -> Reply:
    ledger = read_ledger(context, period)
    stored = dues.stored_dues(context, period)
    charged = (
        list(map(context.merges.person, stored.players)) if stored else context.roster.members(context.merges)
    )
    return page(
        call,
        context,
        "books.html",
        errors,
        ledger=ledger,
        seasons=context.club.seasons,
        dues=amount(stored.cents if stored else None),
        charged=charged,
        players=choosable(context, charged),
        day=min(max(context.today(), ledger.start), ledger.end),
        sent=errors.form["form"] if errors else "",
    )


@route("POST", C + "/books/{period}", Need.ORGANISE)
def keep_books(call: Call, context: Context, period: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] not in FORMS:
            raise Impossible("This page has no such form. Load it again.")
        shown = FORMS[form["form"]](context, period, form) or period
        return redirect(call, f"/clubs/{context.club_id}/books/{shown}", "saved")

    return attempt(
        context, form, act, lambda errors: books(call, context, period, errors), {"cents": "amount"}
    )


def _write_entry(context: Context, period: str, form: Form) -> str | None:
    """An entry that is dated outside this period is shown in its own year."""
    cents = form.cents("amount")
    if not cents:
        raise Impossible("Type an amount such as 25 or 12.50.", "amount")
    if not form["kind"]:
        raise Impossible("Say whether the money came in or went out.", "kind")
    typed = {name: form[name] or None for name in ("kind", "date", "text", "player")}
    if form["kind"] == "dues":
        typed["period"] = period
    entry = entries.put_entry(context, form.id, NewEntry.model_validate({"cents": cents, **typed})).value
    if find_period(period, context.club.seasons).holds(entry.date):
        return None
    return year_of(entry.date).id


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


def _pay_dues(context: Context, period: str, form: Form) -> None:
    dues_period, _, player = form["paying"].partition(" ")
    dues.pay_dues(context, dues_period, player)


def _everyone_paid(context: Context, period: str, form: Form) -> None:
    mark_period_paid(context, period, EveryonePaid(earlier=form["which"] == "earlier"))


def _change_entry(context: Context, period: str, form: Form) -> None:
    verb, _, rest = form["entry"].partition(" ")
    entry_id, _, evening_id = rest.partition(" ")
    if verb == "settle":
        settle_change(context, evening_id, entry_id)
    else:
        wanted = Voiding(voided=verb == "void", evening=evening_id or None)
        entries.void_entry(context, entry_id, wanted)


def _show(context: Context, period: str, form: Form) -> None:
    entries.show_books(context, BooksSettings(shown_to_members=form["to"] == "members"))


FORMS: dict[str, Callable[[Context, str, Form], str | None]] = {
    "entry": _write_entry,
    "dues": _set_dues,
    "pay-dues": _pay_dues,
    "everyone": _everyone_paid,
    "entries": _change_entry,
    "show": _show,
}


def paid_values(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    if not context.evening(evening_id).rules.buy_in_cents:
        return {}
    return {"cash": read_paid(context, evening_id), "collecting": bool(call.asked("paying"))}


def _mark(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    if form["everyone"]:
        # Only those whom her page listed: someone may have come in since.
        listed = form["everyone"].split()
        unpaid = [person.id for person in read_paid(context, evening_id).unpaid]
        mark_all_paid(context, evening_id, [player for player in unpaid if player in listed])
    else:
        mark_paid(context, evening_id, form["paid"] or form["unpaid"], bool(form["paid"]))
    return redirect(call, f"{call.here}?paying=yes#paid")


PAID_ACTIONS: dict[str, Action] = {"paid": _mark}
