"""The parts of a path: checked, and turned into the documents that the request will need."""

import re
from typing import Any

from chalicelib.club.rounds import Place
from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import is_id
from chalicelib.game.limits import MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.gateway.call import Call
from chalicelib.gateway.routes import Route
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Ref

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


def needed(route: Route, values: dict[str, Any], generation: Generation) -> list[Ref[Any]]:
    """Read in one call with the club, so that most requests need no other."""
    refs: list[Ref[Any]] = [kinds.ROSTER.of(generation)]
    if "form" in route.wants:
        refs.append(kinds.RECEIPTS.of(generation))
    if route.path.endswith("/changes"):
        return [kinds.CHANGES.of(generation)]
    if "period" in values:
        refs.append(kinds.STANDINGS.all(generation).at(values["period"]))
        if route.is_page:
            refs.append(kinds.CALENDAR.of(generation))
    if evening := values.get("evening"):
        refs.append(kinds.evening(generation, evening))
        if place := values.get("place"):
            refs += [kinds.round_at(generation, evening, each) for each in _rounds_needed(route, place)]
        else:
            refs.append(kinds.CARDS.of(generation, evening))
    return refs


def _rounds_needed(route: Route, place: Place) -> list[Place]:
    if route.method == "GET":
        return []  # it asks for the round by itself, or with its neighbours in one query
    if route.path.endswith(("{round}", "{table}")):  # a result is compared with the round before
        return [place, *_before(place)]
    return [place]


def _before(place: Place) -> list[Place]:
    if place.round > 1:
        return [Place(place.game, place.round - 1)]
    # How many rounds the game before had is in the evening, which has not been read yet.
    return [Place(place.game - 1, number) for number in range(1, MAX_ROUNDS + 1) if place.game > 1]
