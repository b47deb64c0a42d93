"""A fundraiser's guests on the roster. A second Mary Smith is Mary Smith (2), so cards tell them apart."""

from collections import defaultdict
from collections.abc import Mapping

from chalicelib.club.player import Player
from chalicelib.club.roster import MAX_PLAYERS, Roster
from chalicelib.core.errors import Impossible
from chalicelib.core.names import checked_new_name, first_name_first, match_key, numbered, unnumbered
from chalicelib.game.limits import GHOST


def name_key(name: str) -> str:
    return match_key(first_name_first(unnumbered(name)))


def namesakes(roster: Roster, aliases: Mapping[str, str]) -> defaultdict[str, list[str]]:
    """The people who go by each `name_key`."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for player_id, player in roster.players.items():
        people, person = found[name_key(player.name)], aliases.get(player_id, player_id)
        if person not in people:
            people.append(person)
    return found


def with_guests(roster: Roster, names: Mapping[str, str], field: str) -> Roster:
    """`names` are by the ids that they are to have. Each is a new person."""
    players, taken = dict(roster.players), set(roster.ids_by_name())
    for player_id, name in names.items():
        if player_id in players:
            continue
        _check_name(name, field)
        free = numbered(name, taken)
        taken.add(match_key(free))
        players[player_id] = Player(name=free, sub=True, guest=True)
    if len(players) > MAX_PLAYERS:
        raise Impossible(roster.why_full, field)
    return roster.but(players=players)


def _check_name(name: str, field: str) -> None:
    try:
        checked_new_name(name)
    except ValueError as error:
        raise Impossible(f"“{name[:30]}”: {error}.", field) from None
    if match_key(name) == GHOST:
        raise Impossible("The name Ghost is kept for empty seats.", field)
