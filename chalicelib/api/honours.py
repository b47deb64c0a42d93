"""Awards, luck, the hall of fame, and a player's own record."""

from chalicelib.api.paths import C, P
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours import awards, hall_of_fame, luck, player_record, story
from chalicelib.service.honours.player_record import PlayerRecord, read_record

route = Routes("Seasons and standings")


@route("GET", C + "/awards/{period}", Need.VIEW)
def read_awards(context: Context, period: str) -> awards.Awards:
    """Read the awards of a month, year or named season. Ties share, and everyone who played has one."""
    return awards.read_awards(context, period)


@route("GET", C + "/awards/{period}/players/{player}", Need.VIEW)
def read_your_year(context: Context, period: str, player: str) -> awards.YourYear:
    """Read one player's figures and awards for a period. What is empty is left out."""
    return awards.read_your_year(context, period, player)


@route("GET", C + "/standings/{period}/luck", Need.VIEW)
def read_luck(context: Context, period: str) -> luck.Luck:
    """Read how rare a period and its nights were, and each player's chance of the season's titles."""
    return luck.read_luck(context, period)


@route("GET", C + "/records", Need.VIEW)
def read_records(context: Context) -> hall_of_fame.HallOfFame:
    """Read the hall of fame: champions by season, club records and all-time totals."""
    return hall_of_fame.read_hall_of_fame(context)


@route("GET", C + "/standings/{period}/story", Need.VIEW)
def read_story(context: Context, period: str) -> story.Story:
    """Read a period's story in sentences, its evenings with their winners, and the next night."""
    return story.read_story(context, period)


@route("GET", P + "/record", Need.VIEW, group="Players")
def read_player_record(context: Context, player: str) -> PlayerRecord:
    """Read a player's evenings, totals, best night and best partner."""
    return read_record(context, player)


@route("GET", P + "/record/{period}", Need.VIEW, group="Players")
def read_player_season(context: Context, player: str, period: str) -> player_record.PlayerSeason:
    """Read a player's ranks, nights, prizes, partners, rivals and luck in a month, year or named season."""
    return player_record.read_player_season(context, player, period)
