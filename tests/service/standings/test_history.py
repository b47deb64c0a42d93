"""No work grows with a club's history. Counts, not times."""

from collections import Counter
from weakref import WeakSet

import pytest

from chalicelib.service.standings import history
from chalicelib.service.standings.recompute import rebuild
from tests.support.service import ok


def club_of(service, years):
    club = service.new_club(f"years-{years}")
    days = [f"{year}-{month:02}-10" for year in range(2026 - years, 2026) for month in range(1, 13)]
    sheet = "date,player,wins,losses,buncos\n" + "".join(f"{day},Ann,3,3,1\n" for day in days)
    ok(club.post("/imports", sheet.encode()))
    club.evening("tonight", "2025-12-20", came=["Ann", "Bea", "Cleo", "Dot"])
    club.record(evening="tonight")
    club.evening("next", "2099-01-13", time="19:00", seats=12, host=club.ids["Bea"])
    club.anns_key = ok(club.post("/keys", {"kind": "member", "player": club.ids["Ann"]}), 201)["key"]
    service.settle()
    return club


def anns_home(club):
    home = club.page(key=club.anns_key)
    assert "Your seat is kept" in home.text
    return home


def counted(service, monkeypatch, action):
    """Store calls, items read and derived documents put, with the stream's work."""
    store, used = service.backend.store, Counter()

    def reading(real):
        def read(*arguments):
            found = real(*arguments)
            used.update(calls=1, items=len(found))
            return found

        return read

    def put(item, replaces, real=store.put):
        used.update(["calls", item.key.sk.partition("#")[0]])
        real(item, replaces)

    with monkeypatch.context() as patch:
        patch.setattr(store, "get_many", reading(store.get_many))
        patch.setattr(store, "query", reading(store.query))
        patch.setattr(store, "put", put)
        assert action().status_code < 300
        service.settle()
    return used


ACTIONS = {
    "a bunco": lambda club: club.post("/evenings/tonight/traveller", {"player": club.ids["Ann"]}),
    "a viewer key": lambda club: club.post("/keys", {"kind": "viewer"}),
    "a scorer key": lambda club: club.post("/evenings/tonight/keys"),
    "a setting": lambda club: club.call("PATCH", "", {"public": True}),
    "the home page": lambda club: club.page(),
    "a member's home page": anns_home,
    "the year's hostesses": lambda club: club.page("/nights", key=club.anns_key),
    "a result": lambda club: club.record(evening="tonight", round=2),
}


def test_ten_years_cost_what_one_does(laptop, monkeypatch):
    young, old = club_of(laptop, 1), club_of(laptop, 10)
    for what, action in ACTIONS.items():
        one, ten = (counted(laptop, monkeypatch, lambda: action(club)) for club in (young, old))  # noqa: B023
        assert one == ten, what
        assert ten["calls"], what
        assert (ten["tally"], ten["standings"]) == ((1, 2) if what == "a result" else (0, 0)), what


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def test_the_list_has_the_evenings_once_each_however_often_they_moved(club):
    for month in range(1, 11):
        club.evening(f"e{month}", f"2020-{month:02}-01")
    for day in range(2, 28):
        ok(club.call("PATCH", "/evenings/e10", {"date": f"2020-10-{day:02}", "title": "Moved"}))
    listed = club.page("/nights").text
    assert (listed.count("Moved"), "October 27, 2020: Moved" in listed) == (1, True)
    assert listed.count("/evenings/e") == 10


def test_a_season_that_is_removed_and_named_again_is_counted_again(club):
    season = {"name": "S", "start": "2026-01-01", "end": "2026-12-31"}
    ok(club.put("/seasons/s", season), 201)
    club.evening()
    club.record()
    assert club.totals(period="s")["Ann"] == 1
    ok(club.call("DELETE", "/seasons/s"))
    club.service.backend.feed.take()  # its record is late
    club.record(round=2)
    club.service.settle()
    ok(club.put("/seasons/s", season), 201)
    assert club.totals(period="s")["Ann"] == 2


def test_a_rebuild_holds_one_evening_at_a_time(club, monkeypatch):
    def counting(context, *night):
        alive.add(context.docs)
        held.append(len(alive))
        return count_detail(context, *night)

    alive, held, count_detail = WeakSet(), [], history.count_detail
    monkeypatch.setattr(history, "count_detail", counting)
    for number in range(1, 9):
        club.evening(f"night-{number}", f"2026-03-0{number}")
        club.record(evening=f"night-{number}")
    rebuild(club.service.context())
    assert max(held) == 1
