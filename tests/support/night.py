"""A host's and the tables' moves on the evening `march`, by players' names."""

from datetime import UTC, datetime

from tests.support.service import ok, table_path

E = "/evenings/march"


def round_path(round=1, game=1):
    return f"{E}/games/{game}/rounds/{round}"


def seating(club, game=1, round=1):
    tables = ok(club.get(f"{round_path(round, game)}/seating"))["tables"]
    return [club.names(table["a"] + table["b"]) for table in tables]


def play(club, game=1, round=1):
    for table, names in enumerate(seating(club, game, round), 1):
        assert club.record(names, game=game, round=round, table=table).json["warnings"] == []


def start(club, round=1):
    ok(club.post(f"{round_path(round)}/start"))
    return seating(club, round=round)


def set_players(club, names):
    ok(club.call("PATCH", E, {"players": [club.ids[name] for name in names]}))


def move(club, name, here, when="next_round"):
    return club.put(f"{E}/attendance/{club.ids[name]}", {"here": here, "when": when})


def void(club, round=1, table=1):
    ok(club.call("DELETE", table_path(round=round, table=table), etag="*"))


def live(club):
    return ok(club.get(f"{E}/live"))


def seconds_left(round_state):
    return int((datetime.fromisoformat(round_state["timer"]["ends_at"]) - datetime.now(UTC)).total_seconds())


def everyone(tables):
    return sorted(name for seats in tables for name in seats if name != "ghost")
