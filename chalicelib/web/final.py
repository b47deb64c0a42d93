"""The final's page: seating it, its results, and undoing it."""

from chalicelib.club.finals import TIE_BREAK, in_seeding_order
from chalicelib.club.periods import Period, find_period
from chalicelib.core.errors import Malformed
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import contenders
from chalicelib.service.finals.views import read_final, seed_view
from chalicelib.service.play.live import stored_final
from chalicelib.service.standings.standings import club_periods
from chalicelib.web.final_forms import ACTIONS, FIELDS, places_fields, table_fields
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.paths import E
from chalicelib.web.render import attempt, page, redirect

route = Routes()
MOST_CONTENDERS_SHOWN = 12


@route("GET", E + "/final", Need.FOLLOW)
def final(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    shown: dict[str, object] = {"evening": context.evening(evening), "final": None, "tie_break": TIE_BREAK}
    stored = stored_final(context, evening)
    if stored:
        read = read_final(context, evening)
        shown |= {"final": read.value, "version": read.etag}
        shown |= {"table_fields": table_fields, "named": places_fields(read.value)}
    if (stored is None or stored.undone) and context.caller.runs_evening:
        shown |= _choices(call, context, evening)
    return page(call, context, "final.html", errors, **shown)


@route("POST", E + "/final", Need.HOST)
def run_final(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        action = ACTIONS.get(form["form"].partition("-")[0])
        if action is None:
            raise Malformed("The form did not arrive whole. Reload the page and try again.")
        return redirect(call, call.here, action(context, evening, form))

    return attempt(context, form, act, lambda errors: final(call, context, evening, errors), FIELDS)


def _choices(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    period, periods = None, []
    if context.caller.role == "organiser":
        periods = _periods(context)
        if call.asked("period"):
            period = find_period(call.asked("period"), context.club.seasons)
    gone = context.night(evening_id).gone
    everyone = in_seeding_order(contenders(context, evening_id, period.id if period else None), draw="")
    here = [seed for seed in everyone if seed.player not in gone]
    return {
        "period": period,
        "periods": [(each.id, each.title) for each in periods],
        "contenders": [seed_view(context, seed) for seed in here[:MOST_CONTENDERS_SHOWN]],
        "gone": [context.shown.name(seed.player) for seed in everyone if seed.player in gone],
    }


def _periods(context: Context) -> list[Period]:
    """Seasons, then years, then months, each with the newest first."""
    return club_periods(context)[::-1]
