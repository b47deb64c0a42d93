"""Who sits where. Until a round begins its seats follow the round before; from then on they are facts."""

from chalicelib.club.night import Night
from chalicelib.club.rounds import FIRST, Place, Round
from chalicelib.game.limits import GHOST
from chalicelib.game.results import Result, Team
from chalicelib.game.seating import Seats, as_played, chair_of, fit, move, partnerships, seated_at, tables_for

SAME_PARTNER = "A player has the same partner as in the round before."
OTHER_SEATS = "The seats differ from the suggested ones."


def seating(night: Night, place: Place) -> list[Seats] | None:
    """As played where a table has reported. None until the round before is in."""
    if night.evening.cancelled or night.is_on_paper(place):
        return None
    stored = night.stored_seating(place)
    if stored is not None:
        return stored
    if night.can_be_seated(place):
        return night.as_played(place, night.with_voided(place, _suggested(night, place)))
    if night.is_over(place):
        return _as_far_as_known(night, place)
    return None


def seats_at(night: Night, place: Place, table: int) -> Seats:
    tables = seating(night, place) or _as_far_as_known(night, place)
    return tables[table - 1] if table <= len(tables) else [GHOST] * 4


def with_seats_stored(night: Night, place: Place) -> Round:
    played, tables = night.round(place), seating(night, place)
    if played.seating is not None or not tables:
        return played
    if not played.has_results:
        played = played.but(expected=len(tables), listed=night.listed(place))
    return played.but(seating=tables, placed=[])


def with_seats_kept(night: Night) -> Night:
    """With the seats of the round under way stored. A first result begins a round without storing them,
    since that would take a third call."""
    place = night.current()
    played = night.round(place)
    if not played.has_begun or played.seating is not None or night.is_over(place):
        return night
    return night.with_round(place, with_seats_stored(night, place))


def reseated(night: Night, place: Place) -> Round:
    """Seated afresh, with everyone who is there for it. Tables that have reported stay as they sat."""
    played, listed = night.round(place), night.evening.there_for(place)
    reported = {table: result.seats for table, result in night.results(place).items()}
    sat = {player for seats in reported.values() for player in seats}
    rest = [player for player in night.due(place, listed) if player not in sat]
    plan = as_played(_plan(night, place), reported)
    open_plan = [seats for table, seats in enumerate(plan, 1) if table not in reported]
    open_tables = fit(open_plan, rest, last_teams=_last_teams(night, place))
    tables: list[Seats] = []
    while open_tables or len(tables) < max(reported, default=0):
        if len(tables) + 1 in reported:
            tables.append(reported[len(tables) + 1])
        else:
            tables.append(open_tables.pop(0) if open_tables else [GHOST] * 4)
    return played.but(seating=tables, expected=len(tables), listed=listed, given_up=[])


def remarks(night: Night, place: Place, results: dict[int, Result]) -> dict[int, list[str]]:
    """Needs only this round and the one before, so that recording a result stays one read."""
    played, last_teams = night.round(place), _last_teams(night, place)
    suggested = [night.people(seats) for seats in played.seating or []]
    if played.seating is None and night.can_be_seated(place) and (plan := _plan(night, place)):
        suggested = _fitted(night, place, plan)
    # Which of the two pairings was suggested depends on the whole evening, unless it is stored.
    pairing_is_known = place == FIRST or played.seating is not None
    found: dict[int, list[str]] = {table: [] for table in results}
    for table, result in results.items():
        sat = result.with_players(night.merges)
        teams = partnerships([sat])
        if last_teams.intersection(teams):
            found[table].append(SAME_PARTNER)
        if table > len(suggested):
            continue
        seats = suggested[table - 1]
        if sorted(seats) != sorted(sat.seats) or (pairing_is_known and frozenset(seats[:2]) not in teams):
            found[table].append(OTHER_SEATS)
    return found


def _as_far_as_known(night: Night, place: Place) -> list[Seats]:
    return night.as_played(place, night.with_voided(place, []))


def _suggested(night: Night, place: Place) -> list[Seats]:
    return _fitted(night, place, _plan(night, place))


def _fitted(night: Night, place: Place, plan: list[Seats]) -> list[Seats]:
    if given := night.door_seating(place):
        return given
    played, due = night.round(place), night.due(place)
    count = played.expected if played.has_results else tables_for(len(due))
    if not count:
        return []
    tables = fit(plan, due, count, _last_teams(night, place))
    for player, chair in played.placed:
        person = night.merges.get(player, player)
        if chair.table <= len(tables) and chair_of(tables, person):
            tables = seated_at(tables, person, chair)
    return tables


def _plan(night: Night, place: Place) -> list[Seats]:
    before = night.before(place)
    if before is None:
        return [night.people(seats) for seats in night.evening.first_seating]
    outcomes = _outcomes(night, before)
    if not outcomes:
        return []
    return move(outcomes, night.evening.rules.moving, partnerships(night.all_results(place)))


def _outcomes(night: Night, place: Place) -> list[Result]:
    """Table 1 first. A table without a result moves as after a tie."""
    reported = night.results(place)
    if not night.round(place).given_up and night.is_over(place):
        return list(reported.values())
    outcomes = []
    for table, seats in enumerate(night.stored_seating(place) or _as_far_as_known(night, place), 1):
        if table in reported:
            outcomes.append(reported[table])
        elif set(seats) != {GHOST}:
            outcomes.append(Result(a=Team(players=seats[:2]), b=Team(players=seats[2:]), winner="tie"))
    return outcomes


def _last_teams(night: Night, place: Place) -> set[frozenset[str]]:
    teams = partnerships(night.results(night.before(place)).values())
    return {team for team in teams if GHOST not in team}
