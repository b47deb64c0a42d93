"""Open or plan a fundraiser in one step. Nobody is ticked: guests come through its door."""

from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.errors import Impossible
from chalicelib.game.prize_list import CATEGORY_TITLES, Category
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.opening import open_fundraiser
from chalicelib.web.evening import same_day
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.paths import C
from chalicelib.web.render import attempt, page, redirect

route = Routes()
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
