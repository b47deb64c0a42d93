"""Clubs to measure, written through the service."""

from collections.abc import Sequence
from datetime import date
from random import Random
from typing import Any

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.periods import Season
from chalicelib.club.rounds import Place
from chalicelib.game.results import Report
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.clubs.seasons import put_season
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.play.results import record_round
from chalicelib.service.roster.players import NewPlayer, add_players
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Store

YEAR = 2026
NIGHT = [Place(game, number) for game in range(1, 5) for number in range(1, 7)]


def result(seats: Sequence[str], dice: Random) -> dict[str, Any]:
    points = dice.sample([dice.randint(21, 30), dice.randint(0, 20)], 2)
    return {
        "a": {"players": seats[:2], "points": points[0]},
        "b": {"players": seats[2:], "points": points[1]},
        "buncos": {seats[0]: int(points[0] > 26)},
        "mini_buncos": {dice.choice(seats): 1},
    }


def tables(players: list[str], dice: Random) -> list[dict[str, Any]]:
    drawn = dice.sample(players, len(players))
    return [result(drawn[start : start + 4], dice) for start in range(0, len(drawn), 4)]


def monthly(years: int) -> list[date]:
    """Up to November; the benchmarks play December."""
    return [date(year, month, 10) for year in range(YEAR - years + 1, YEAR + 1) for month in range(1, 13)][
        :-1
    ]


def make_club(
    store: Store,
    club_id: str,
    days: Sequence[date],
    size: int = 12,
    rounds: int = len(NIGHT),
    public: bool = False,
) -> str:
    outside, dice = outside_clubs(Documents(store), COMMAND_LINE), Random(1)
    key = create_club(
        outside, club_id, ClubSettings(name="Bench", timezone="UTC", public=public)
    ).organiser_key
    context = outside.in_club(club_id)
    players = [
        p.id for p in add_players(context, [NewPlayer(name=f"Player Number {n}") for n in range(size)])
    ]
    put_season(context, "season", Season(name="Season", start=date(YEAR, 1, 1), end=date(YEAR, 12, 31)))
    for day in days:
        put_evening(context, str(day), EveningDetails(date=day, players=players))
        for place in NIGHT[:rounds]:
            record_round(
                context.afresh(), str(day), place, [Report(**each) for each in tables(players, dice)]
            )
    rebuild(context)
    return key
