"""A club's home and its data."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs.clubs import delete_club
from chalicelib.service.context import Context
from chalicelib.service.standings.standings import club_periods, latest_month, read_standings
from chalicelib.web.charts import podium
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()


@route("GET", C, Need.VIEW)
def home(call: Call, context: Context) -> Reply:
    evenings, today = list(context.evenings().items()), context.today()
    # An evening that runs past midnight is still tonight's.
    tonight = [
        (i, e) for i, e in evenings if e.date == today or (not e.closed and (today - e.date).days == 1)
    ]
    return page(
        call,
        context,
        "home.html",
        tonight=tonight,
        coming=[(i, e) for i, e in evenings if e.date > today],
        past=[(i, e) for i, e in reversed(evenings) if e.date < today and i not in dict(tonight)],
        standings=read_standings(context, latest_month(context).id),
        podium=podium,
    )


@route("GET", C + "/data", Need.ORGANISE, unfinished_club=True)
def data(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    periods = {period.id: period for period in club_periods(context)[::-1]}
    chosen = periods.get(call.asked("period")) or next(iter(periods.values()), None)
    semicolon = call.asked("separator") == "semicolon"
    return page(
        call, context, "data.html", trouble, periods=periods.values(), chosen=chosen, semicolon=semicolon
    )


@route("POST", C + "/data", Need.ORGANISE, unfinished_club=True)
def delete(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        delete_club(context, form["confirm"])
        return redirect(call, "/", "deleted")

    return attempt(form, act, lambda trouble: data(call, context, trouble))
