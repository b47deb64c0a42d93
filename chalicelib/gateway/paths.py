"""The parts of a path: checked, and turned into the documents that the request will need."""

import re
from typing import Any

from chalicelib.club.rounds import Place
from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import is_id
from chalicelib.game.limits import MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.gateway.call import Call
from chalicelib.store import layout

NUMBERS = {"game": MAX_GAMES, "round": MAX_ROUNDS, "table": MAX_TABLES}


def path_values(call: Call) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, text in call.path.items():
        refusal = NotFound if call.reads or name == "club" else Impossible
        if name in NUMBERS:
            values[name] = int(text) if re.fullmatch("[0-9]{1,4}", text) else 0
            if not 1 <= values[name] <= NUMBERS[name]:
                raise refusal(f"A {name} has a number from 1 to {NUMBERS[name]}.", name)
        elif name == "file" or is_id(text):
            values[name] = text
        else:
            raise refusal(f"The {name}'s id has 1 to 40 lower-case letters, digits and hyphens.", name)
    if "round" in values:
        values["place"] = Place(values["game"], values["round"])
    return values


def needed(values: dict[str, Any], is_page: bool, writes: bool) -> list[layout.Ref[Any]]:
    """Read in one call, so that most requests need no other."""
    club, evening = values["club"], values.get("evening")
    refs: list[layout.Ref[Any]] = [layout.club(club), layout.roster(club)]
    if "period" in values:
        refs += [layout.standings(club).at(values["period"])] + [layout.calendar(club)] * is_page
    if evening:
        refs.append(layout.evenings(club).at(evening))
        if place := values.get("place"):
            refs += [
                layout.round_at(club, evening, each) for each in [place, *(_before(place) if writes else [])]
            ]
        else:
            refs.append(layout.cards(club, evening))
    return refs


def _before(place: Place) -> list[Place]:
    if place.round > 1:
        return [Place(place.game, place.round - 1)]
    # How many rounds the game before had is in the evening, which has not been read yet.
    return [Place(place.game - 1, number) for number in range(1, MAX_ROUNDS + 1) if place.game > 1]
