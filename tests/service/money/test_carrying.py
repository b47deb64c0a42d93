"""Settled years are read as one sum, and the books say just what they would say if read whole."""

import pytest

from chalicelib.service.money import carrying
from chalicelib.service.money.books import Books
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store import kinds
from tests.support.changes import patch
from tests.support.service import NAMES, ok, words

OLD = "/evenings/old"


@pytest.fixture
def club(laptop):
    """In 2024 a night left $5 and dues brought $20. In 2026 another night has left $5."""
    rules = {"buy_in_cents": 500, "prizes": [{"category": "most_wins", "cents": 1500}]}
    laptop.set_day("2024-03-14")
    club = laptop.new_club(names=NAMES[:5], rules=rules)
    ok(club.put("/dues/2024", {"cents": 2000, "players": [club.ids["Ann"]]}))
    ok(club.put("/ledger-entries/anns", dues_paid(club)), 201)
    for evening, day in (("old", "2024-03-14"), ("new", "2026-06-14")):
        laptop.set_day(day)
        club.evening(evening, day, NAMES[:4])
        for name, wins in zip(NAMES, (9, 7, 5, 3), strict=False):
            card = {"wins": wins, "losses": 12 - wins, "buncos": 0}
            ok(club.put(f"/evenings/{evening}/cards/{club.ids[name]}", card), 201)
        ok(club.post(f"/evenings/{evening}/close"))
    laptop.settle()
    return club


def dues_paid(club):
    return {"kind": "dues", "cents": 2000, "player": club.ids["Ann"], "period": "2024"}


def state(club):
    ledger = ok(club.get("/ledger/2026"))
    return ledger["kitty_cents"], [(each["name"], each["cents"]) for each in ledger["owing"]]


def test_a_settled_year_is_not_read(club):
    books = Books.of(club.service.context())
    assert (list(books.evenings), books.dues, "anns" in books.written) == (["new"], {}, False)
    assert state(club) == (3000, [])
    assert ok(club.get("/ledger/2026"))["brought_forward_cents"] == 2500
    assert ok(club.get("/ledger/2024"))["in_cents"] == 4000
    page = club.page("/books").text
    assert ("Brought forward" in words(page), '/books/2024">Earlier' in page) == (False, True)


def spend(club, **more):
    ok(club.put("/ledger-entries/x", {"kind": "spending", "cents": 100, "text": "Dice", **more}), 201)


def test_an_entry_counts_once_when_its_year_is_carried(club):
    spend(club)
    club.service.set_day("2028-06-01")
    club.evening("later", "2028-06-01")
    club.service.settle()
    assert "x" not in Books.of(club.service.context()).written
    assert ok(club.get("/ledger/2028"))["kitty_cents"] == 2900


CHANGES = {
    "an entry of today": (spend, 2900, []),
    "an entry of then": (lambda club: spend(club, date="2024-05-01"), 2900, []),
    "a cost of that night": (lambda club: spend(club, evening="old"), 2900, []),
    "a count of then": (lambda club: spend(club, kind="count", date="2025-01-01"), 600, []),
    "its dues voided": (
        lambda club: patch(club, "/ledger-entries/anns", voided=True),
        1000,
        [("Ann", 2000)],
    ),
    "its dues raised": (lambda club: ok(club.put("/dues/2024", {"cents": 2500})), 3000, [("Ann", 500)]),
    "its dues paid twice": (
        lambda club: ok(club.put("/ledger-entries/again", dues_paid(club)), 201),
        5000,
        [("Ann", -2000)],
    ),
    "a card corrected": (
        lambda club: ok(
            club.put(f"{OLD}/cards/{club.ids['Bea']}", {"wins": 11, "losses": 1, "buncos": 0}, etag="*")
        ),
        3000,
        [("Ann", 1500), ("Bea", -1500)],
    ),
    "that night deleted": (
        lambda club: ok(club.call("DELETE", OLD, etag="*")),
        3000,
        [("Ann", -500), ("Ann", 1500), ("Bea", -500), ("Cleo", -500), ("Dot", -500)],
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once_and_stays_once_it_is_carried(club, change):
    make, kitty, owing = CHANGES[change]
    make(club)
    assert state(club) == (kitty, owing)
    club.service.settle()
    assert state(club) == (kitty, owing)


def test_a_sum_is_not_used_if_its_year_was_written_in_meanwhile(club, monkeypatch):
    read_owing = carrying.read_owing

    def interrupted(books):
        monkeypatch.undo()
        spend(club, date="2024-05-01")
        return read_owing(books)

    ok(club.put("/dues/2026", {"cents": 0}))
    monkeypatch.setattr(carrying, "read_owing", interrupted)
    context = club.service.context()
    carrying.carry_forward(context, [context.club_ref.key])
    assert state(club) == (2900, [])


def test_an_old_fundraiser_can_be_chosen_from_its_door(club):
    club.evening("gala", "2024-05-01", fundraiser=True)
    club.service.settle()
    assert '<option value="gala" selected>' in club.page("/books?evening=gala").text


@pytest.mark.parametrize("rules", [{}, {"buy_in_cents": 0, "prizes": [], "cause": "The shelter"}])
def test_last_years_fundraiser_can_still_get_a_donation(club, rules):
    club.evening("gala", "2025-11-20", fundraiser=True, rules=rules)
    club.service.settle()
    assert '<option value="gala">' in club.page("/books").text


@pytest.mark.parametrize(("first", "then"), [("2026-05-01", "2025-05-01"), ("2025-05-01", "2026-05-01")])
def test_a_night_that_gets_its_first_money_while_it_moves_counts_once(club, first, then):
    def raffle():
        spend(club, kind="income", evening="free", date=first)
        club.service.settle()

    club.evening("free", first, rules={"buy_in_cents": 0, "prizes": []})
    club.service.settle()
    club.service.just_before_the_next_write(raffle)
    patch(club, "/evenings/free", date=then)
    club.service.settle()
    assert state(club) == (3100, [])


def test_a_rebuild_mends_a_wrong_sum(club):
    context = club.service.context()
    club.service.plant(kinds.CARRIED.of(context.generation), lambda each: each.but(forward=None))
    assert state(club) == (500, [])
    rebuild(context)
    assert state(club) == (3000, [])


def test_an_earlier_kitty_is_carried_too(club):
    patch(club, "", currency="€")
    club.service.set_day("2030-06-01")
    spend(club)
    club.service.settle()
    assert Books.of(club.service.context()).evenings == {}
    assert ok(club.get("/ledger/2030"))["kitty_cents"] == -100
