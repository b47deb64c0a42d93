"""Named seasons."""

from dataclasses import replace

from chalicelib.club.club import MAX_SEASONS
from chalicelib.club.periods import Season, StoredSeason, check_room, check_season_id, named
from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.versions import check_new, check_overwrite, etag_of
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging, Stored
from chalicelib.store import kinds


class SeasonView(Season):
    id: str


class SeasonList(Listing):
    seasons: list[SeasonView]


def read_season(context: Context, season_id: str) -> Stored[SeasonView]:
    season = context.club.seasons.get(season_id)
    if season is None:
        raise NotFound(f"There is no season with the id {season_id}.", "season")
    return Stored(SeasonView.model_construct(id=season_id, **dict(season)), etag_of(season))


def list_seasons(context: Context, paging: Paging) -> SeasonList:
    seasons, following = paging.of({i: read_season(context, i).value for i in context.club.seasons})
    return SeasonList(seasons=seasons, next=following)


@act
def put_season(
    context: Context, season_id: str, sent: Season, if_match: str | None = None
) -> Stored[SeasonView]:
    season, club = StoredSeason(**dict(sent)), context.club
    check_season_id(season_id)
    check_room([named(season_id, season)], list(context.register.days().values()), "end")
    stored = club.seasons.get(season_id)
    if stored is None:
        check_new("season", if_match)
        if len(club.seasons) >= MAX_SEASONS:
            raise Impossible(f"A club can have at most {MAX_SEASONS} named seasons.", "season")
    elif stored != season:
        check_overwrite("season", stored, etag_of(stored), if_match)
    context.save_club(club.but(seasons=club.seasons | {season_id: season}))
    return replace(read_season(context, season_id), created=stored is None)


@act
def delete_season(context: Context, season_id: str, if_match: str | None = None) -> SeasonView:
    deleted, club = read_season(context, season_id), context.club
    if if_match is not None:
        check_overwrite("season", club.seasons[season_id], etag_of(club.seasons[season_id]), if_match)
    kept = context.docs.each(kinds.YEAR_TOTALS.all(context.generation))
    if any(name.endswith(f".{season_id}") and totals.players for name, totals in kept.items()):
        raise Impossible(f"{deleted.value.name} holds imported totals. Undo that import first.", "season")
    context.save_club(club.but(seasons={i: each for i, each in club.seasons.items() if i != season_id}))
    return deleted.value
