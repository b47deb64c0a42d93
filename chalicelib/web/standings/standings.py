"""The standings of a month, year or season, their downloads, and the embedded table."""

from dataclasses import replace

from chalicelib.club.periods import ALL_TIME, Period
from chalicelib.core.errors import NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import PUBLIC, Need
from chalicelib.service.context import Context
from chalicelib.service.honours.luck import feats
from chalicelib.service.honours.story import story_of
from chalicelib.service.standings.race import race_of, read_race, season_so_far
from chalicelib.service.standings.standings import club_periods, latest_period, period_totals, read_standings
from chalicelib.web.shell.lists import podium, shortlist
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import page, redirect
from chalicelib.web.standings.race_chart import race_chart

route = Routes()


@route("GET", C + "/standings", Need.VIEW)
def latest(call: Call, context: Context) -> Reply:
    return redirect(call, f"{call.here}/{season_so_far(context, latest_period(context)).season.id}")


@route("GET", C + "/standings/{period}", Need.VIEW)
def standings(call: Call, context: Context, period: str) -> Reply:
    shown, periods = context.period(period), club_periods(context)
    if shown is ALL_TIME:
        return _of_all_time(call, context)
    alike = [other for other in periods if other.kind == shown.kind]
    so_far = season_so_far(context, shown)
    table, race = read_standings(context, period), race_of(context, so_far)
    return page(
        call,
        context,
        "standings.html",
        period=shown,
        standings=table,
        race=race,
        short_list=shortlist(call, context, table.players),
        story=story_of(context, so_far, table, race),
        earlier=next((other for other in reversed(alike) if other.start < shown.start), None),
        later=next((other for other in alike if other.start > shown.start), None),
        months=[other for other in periods if other.kind == "month" and _near(other, shown)],
        seasons=[other for other in periods if other.kind != "month"] + [context.period(ALL_TIME.id)],
        downloads=downloads(context, shown),
        feats=feats(context, {line.id: line for line in table.players}),
        race_chart=race_chart,
        podium=podium,
    )


@route("GET", C + "/standings/{period}/race", Need.VIEW)
def race_figures(call: Call, context: Context, period: str) -> Reply:
    race = read_race(context, period)
    return page(call, context, "standings/race_figures.html", period=period, race=race)


def _of_all_time(call: Call, context: Context) -> Reply:
    """Without a story or a race, which would read every night."""
    table = read_standings(context, ALL_TIME.id)
    return page(
        call,
        context,
        "standings/all_time.html",
        standings=table,
        short_list=shortlist(call, context, table.players),
        downloads=downloads(context, ALL_TIME),
        podium=podium,
    )


def _near(month: Period, shown: Period) -> bool:
    if shown.kind == "month":
        return month.start.year == shown.start.year
    return month.start <= shown.end and shown.start <= month.end


# A frame on another site gets no cookies.
@route("GET", C + "/embed", Need.VIEW, key_in_address=True)
def embed(call: Call, context: Context) -> Reply:
    context = replace(context, caller=PUBLIC)  # whatever key let it in, the public reads it
    period = call.asked("period") or season_so_far(context, latest_period(context)).season.id
    if not is_id(period):
        raise NotFound("There is no such period.", "period")
    return page(call, context, "embed.html", standings=read_standings(context, period))


def downloads(context: Context, period: Period) -> list[tuple[str, str]]:
    totals = period_totals(context, period)
    files = [("league.xlsx", "Excel workbook"), ("standings.csv", "Standings (CSV)")]
    if totals.has_results:
        files.append(("results.csv", "Results (CSV)"))
    if totals.has_cards:
        files.append(("cards.csv", "Paper cards (CSV)"))
    return files
