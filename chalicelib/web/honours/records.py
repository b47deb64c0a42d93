"""The hall of fame, a period's luck, and a player's own page."""

from chalicelib.club.periods import Period
from chalicelib.club.ranking import board, top_of
from chalicelib.club.summaries import SHORTEST_STREAK
from chalicelib.core.errors import NotFound
from chalicelib.core.model import is_id
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import joined
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours.hall_of_fame import SeasonChampions, read_hall_of_fame, seasons_played
from chalicelib.service.honours.luck import read_luck
from chalicelib.service.honours.player_record import Company, read_player_season
from chalicelib.service.standings.race import season_so_far
from chalicelib.service.standings.standings import club_periods, latest_period
from chalicelib.web.shell.lists import shortlist
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import page

route = Routes()
SEASONS_SHOWN = 5


@route("GET", C + "/records", Need.VIEW)
def hall_of_fame(call: Call, context: Context) -> Reply:
    latest = None if call.asked("seasons") == "all" else SEASONS_SHOWN
    hall = read_hall_of_fame(context, latest)
    has_more = latest is not None and len(seasons_played(context)) > latest
    return page(
        call,
        context,
        "records.html",
        hall=hall,
        places=board(hall.players, "wins"),
        short_list=shortlist(call, context, hall.players),
        crowns=_crowns,
        joined=joined,
        has_more=has_more,
    )


def _crowns(season: SeasonChampions) -> list[tuple[str, list[str]]]:
    """Each title with its figure, and everyone who holds it."""
    found = []
    for measure, crown in (
        ("wins", season.most_wins),
        ("buncos", season.most_buncos),
        ("losses", season.most_losses),
    ):
        if crown:
            names = [holder.name for holder in crown.holders]
            found.append((f"Most {measure}: {crown.value}", names))
    return found


@route("GET", C + "/standings/{period}/luck", Need.VIEW)
def luck_page(call: Call, context: Context, period: str) -> Reply:
    return page(call, context, "luck.html", luck=read_luck(context, period))


@route("GET", C + "/players/{player}", Need.VIEW)
def player_page(call: Call, context: Context, player: str) -> Reply:
    period = _asked_period(call, context)
    return page(
        call,
        context,
        "player.html",
        period=period,
        highest=_highest,
        joined=joined,
        shortest_streak=SHORTEST_STREAK,
        around=_season_of(context, period),
        season=read_player_season(context, player, period.id),
        seasons=[other for other in club_periods(context) if other.kind != "month"],
    )


def _highest(people: list[Company], figure: str) -> tuple[int, list[Company]]:
    """The highest figure, and everyone who shares it."""
    top = top_of({each.id: getattr(each, figure) for each in people})
    level = [each for each in people if each.id in top.players]
    return top.value, sorted(level, key=lambda each: alphabetical(each.name))


def _asked_period(call: Call, context: Context) -> Period:
    asked = call.asked("period")
    if not asked:
        return _season_of(context, latest_period(context))
    if not is_id(asked):
        raise NotFound("There is no such period.", "period")
    return context.period(asked)


def _season_of(context: Context, period: Period) -> Period:
    if period.kind == "month":
        return season_so_far(context, period).season
    return period
