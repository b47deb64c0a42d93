"""Making a fundraiser, and its door screen: find a name, take her money, and tell her the table."""

import secrets
from urllib.parse import urlencode

from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.roster import name_key
from chalicelib.core.errors import Impossible
from chalicelib.core.names import alphabetical, first_name_first, tidy
from chalicelib.game.prize_list import CATEGORY_TITLES, Category
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.door import door, tickets
from chalicelib.service.door.door import Door, Search, at_the_door, read_door
from chalicelib.service.evenings.opening import open_fundraiser
from chalicelib.service.money.paid import paid_marks, refund
from chalicelib.service.play.live import settlement
from chalicelib.web.evenings.details import same_day
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C, E
from chalicelib.web.shell.people import typed_people
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
SAVING = {
    "+1": "Save a seat for a friend",
    "+2": "Save 2 seats for friends",
    "+3": "Save 3 seats for friends",
}


@route("GET", E + "/door", Need.HOST)
def door_page(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    if not context.evening(evening).fundraiser:
        return page(call, context, "no_door.html", errors, evening=context.evening(evening))
    typed = tidy(call.asked("q")[:200])
    seen, night = read_door(context, evening, Search(q=typed)), context.night(evening)
    told = None
    if call.reads and call.asked("told") in context.roster.players:
        told = at_the_door(context, evening, night, context.merges.person(call.asked("told")))
    cause = errors.cause if errors else None
    return page(
        call,
        context,
        "door.html",
        errors,
        evening=night.evening,
        door=seen,
        raised=settlement(context, evening).raised_cents if not typed and told is None else 0,
        typed=typed,
        new_name=first_name_first(typed),
        has_namesake=any(name_key(each.name) == name_key(typed) for each in seen.found),
        told=told,
        request_id=secrets.token_hex(8),
        to_come=sorted(map(context.shown.name, seen.expected), key=alphabetical),
        did=call.query.get("did", []),
        places=[] if night.has_begun else _places(context, seen),
        known=cause.people if isinstance(cause, tickets.KnownNames) else [],
        sent=errors.form["form"] if errors else "",
    )


def _places(context: Context, seen: Door) -> list[tuple[str, str]]:
    beside = []
    for each in seen.open_tables:
        names = ", ".join(map(context.shown.name, each.players))
        beside.append((each.players[0], f"With {names} (table {each.table})"))
    return [*SAVING.items(), *beside]


@route("POST", E + "/door", Need.HOST)
def use_door(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        action = ACTIONS.get(form["action"], _check_in)
        return redirect(call, f"{call.here}?{urlencode(action(context, evening, form), doseq=True)}")

    return attempt(
        context, form, act, lambda errors: door_page(call, context, evening, errors), {"beside": "place"}
    )


def _check_in(context: Context, evening: str, form: Form) -> dict[str, object]:
    """Her button says who she is and whether she pays now."""
    pays, _, player = form["seat"].partition(":")
    arrival = door.Arrival(
        player=player or None,
        name=None if player else form["name"],
        another=bool(form["another"]),
        request_id=form["request_id"] or None,
        paid=True if pays == "paid" else None,
    )
    if form["place"] in SAVING:
        arrival = arrival.but(save_seats=int(form["place"]))
    else:
        arrival = arrival.but(beside=form["place"] or None)
    # The undo takes back only what this press did.
    did = [] if player else ["add"]
    if player not in context.evening(evening).players:
        did.append("seat")
    if arrival.paid and player not in paid_marks(context, evening):
        did.append("pay")
    return {"told": door.check_in(context, evening, arrival).player, "did": did}


def _undo(context: Context, evening: str, form: Form) -> dict[str, object]:
    did = form.all("did")
    undoing = door.Undoing(forget="add" in did, unpay="pay" in did, stays="seat" not in did)
    door.undo_check_in(context, evening, form["player"], undoing)
    return {"told": form["player"], "done": "undone"}


def _add_tickets(context: Context, evening: str, form: Form) -> dict[str, object]:
    wanted = tickets.NewTickets(
        names=[person.name for person in typed_people(form) for _ in range(person.quantity)],
        paid="paid" in form,
        same=form.all("same") if form["asked"] else None,
    )
    tickets.add_tickets(context, evening, wanted)
    return {"done": "tickets"}


def _remove_ticket(context: Context, evening: str, form: Form) -> dict[str, object]:
    tickets.remove_ticket(context, evening, form["player"])
    return {"told": form["player"], "done": "removed"}


def _refund(context: Context, evening: str, form: Form) -> dict[str, object]:
    refund(context, evening, form["player"])
    return {"told": form["player"], "done": "refunded"}


ACTIONS = {"refund": _refund, "undo": _undo, "tickets": _add_tickets, "remove-ticket": _remove_ticket}
OFFERED: tuple[Category, ...] = ("most_wins", "most_buncos", "most_losses")


@route("GET", C + "/new-fundraiser", Need.ORGANISE)
def new_fundraiser(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    prizes = [(category, CATEGORY_TITLES[category]) for category in OFFERED]
    return page(call, context, "new_fundraiser.html", errors, prizes=prizes, same_day=same_day(errors))


@route("POST", C + "/new-fundraiser", Need.ORGANISE)
def make_it(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        typed = {"date": form["date"] or None, "title": form["title"] or None, "rules": _rules(form)}
        evening_id = open_fundraiser(context, EveningDetails.model_validate(typed), form["besides"].split())
        return redirect(call, f"/clubs/{context.club_id}/evenings/{evening_id}")

    fields = {"rules.cause": "cause", "rules.buy_in_cents": "ticket"}
    return attempt(context, form, act, lambda errors: new_fundraiser(call, context, errors), fields)


def _rules(form: Form) -> dict[str, object]:
    if not form["cause"]:
        raise Impossible("Say what the money is for.", "cause")
    if not form["ticket"]:
        raise Impossible("Type the price of a ticket, or 0.", "ticket")
    sums = {category: form.cents(category) for category in OFFERED}
    return {
        "buy_in_cents": form.cents("ticket"),
        "cause": form["cause"],
        "prizes": [{"category": category, "cents": cents} for category, cents in sums.items() if cents],
        "timed_rounds": "timed" in form,
    }
