"""Refuse the impossible, and remark on the unusual."""

from collections import Counter
from collections.abc import Callable, Mapping

from chalicelib.core.errors import Impossible
from chalicelib.game.limits import GHOST, MAX_POINTS
from chalicelib.game.results import SEATS, Report, Result, Winner
from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import Play, roll_off_winner

NameOf = Callable[[str], str]


class UnbrokenTie(Impossible):
    pass


def judge(report: Report, rules: HouseRules, round_number: int, table: int, name: NameOf = str) -> Result:
    target = rules.target(round_number)
    seats = report.a.players + report.b.players
    _check_seats(seats, name)
    buncos = _credit(report.buncos, seats, rules, "buncos", name)
    minis = _credit(report.mini_buncos, seats, rules, "mini_buncos", name)
    result = Result(
        a=report.a,
        b=report.b,
        winner="tie",
        buncos=buncos,
        mini_buncos=minis,
        rolls=report.rolls,
        roll_off=report.roll_off,
    )
    if report.rolls:
        result = _scored_from_rolls(result, Play(rules, target, head_table=table == 1), rules)
    return result.but(winner=_winner(result, report.winner, rules, target))


def _check_seats(seats: list[str], name: NameOf) -> None:
    if set(seats) == {GHOST}:
        raise Impossible("A table needs at least one real player, not only ghosts.", "a.players")
    for index, player in enumerate(seats):
        if player != GHOST and player in seats[:index]:
            raise Impossible(f"{name(player)} cannot sit in two seats.", f"{SEATS[index][0]}.players")


def _credit(
    counts: Mapping[str, int], seats: list[str], rules: HouseRules, field: str, name: NameOf = str
) -> dict[str, int]:
    """Counts by real player. A ghost's go to its partner, or to nobody."""
    credited: Counter[str] = Counter()
    for roller, count in counts.items():
        if not count:
            continue
        seat = _seat_of(roller, seats, f"{field}.{roller}", name)
        player = seats[seat]
        if player == GHOST and rules.ghost_buncos == "partner":
            player = seats[seat ^ 1]
        if player != GHOST:
            credited[player] += count
    return dict(credited)


def _seat_of(roller: str, seats: list[str], field: str, name: NameOf) -> int:
    if roller in SEATS:
        return SEATS.index(roller)
    if roller not in seats:
        raise Impossible(f"{name(roller)} is not at this table, so cannot have rolled here.", field)
    if roller in seats[:2] and roller in seats[2:]:
        raise Impossible("Both teams have a ghost. Name its seat instead: a1, a2, b1 or b2.", field)
    return seats.index(roller)


def _scored_from_rolls(sent: Result, play: Play, rules: HouseRules) -> Result:
    for roll in sent.rolls or ():
        play.roll(roll)
    scored: dict[str, object] = {}
    for side, team in sent.sides():
        points = play.points[side]
        if points > MAX_POINTS:
            raise Impossible(f"A team can score at most {MAX_POINTS:,} points in a round.", "rolls")
        if team.points not in (None, points):
            raise Impossible(
                f"The rolls give team {side} {points} points, not {team.points}.", f"{side}.points"
            )
        scored[side] = team.but(points=points)
    for field, rolled in (("buncos", play.buncos), ("mini_buncos", play.mini_buncos)):
        scored[field] = _credit(rolled, sent.seats, rules, field)
        if getattr(sent, field) not in ({}, scored[field]):
            raise Impossible(f"The {field.replace('_', ' ')} do not agree with the rolls.", field)
    return sent.but(**scored)


def _winner(result: Result, named: Winner | None, rules: HouseRules, target: int) -> Winner:
    a, b = result.a.points, result.b.points
    if (a is None) != (b is None):
        raise Impossible("Give both teams' points, or neither.", "a.points" if a is None else "b.points")
    if a is not None and b is not None and a != b:
        return _winner_on_points(a, b, named, bool(result.roll_off))
    if result.roll_off:
        rolled = roll_off_winner(result.roll_off, target, rules)
        if named not in (None, rolled):
            raise Impossible(f"Team {rolled} won the roll-off.", "winner")
        return rolled
    if named is None and a is None:
        raise Impossible("Without points, say which team is the winner.", "winner")
    if named in (None, "tie") and rules.ties != "stand":
        raise UnbrokenTie(
            "The teams are level, and ties do not stand here. Say who won the roll-off.", "winner"
        )
    return named or "tie"


def _winner_on_points(a: int, b: int, named: Winner | None, rolled_off: bool) -> Winner:
    ahead: Winner = "a" if a > b else "b"
    if named not in (None, ahead):
        raise Impossible(f"The score is {a} to {b}, so the winner is the team with {max(a, b)}.", "winner")
    if rolled_off:
        raise Impossible(f"The score is {a} to {b}, so there is no tie to roll off.", "roll_off")
    return ahead


def oddities(result: Result, rules: HouseRules, table: int) -> list[str]:
    if result.a.points is None or result.b.points is None:
        return []
    found = []
    if table == 1 and not rules.timed_rounds and max(result.a.points, result.b.points) < rules.bell_points:
        found.append(f"Nobody reached {rules.bell_points} at the head table.")
    for _, team in result.sides():
        buncos = sum(result.buncos.get(player, 0) for player in team.players)
        if not result.rolls and (team.points or 0) < buncos * rules.bunco_points:
            found.append(f"A bunco scores {rules.bunco_points}, but its team has only {team.points} points.")
    return found
