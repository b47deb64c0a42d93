from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from random import Random

import pytest

from chalicelib.service.context import Context
from tests.support.service import NAMES, csv_rows, ok, refused, table_path, words

E = "/evenings/march"
DICE = {"kind": "spending", "cents": 899, "text": "=Dice", "date": "2026-03-01"}


@pytest.fixture
def club(laptop):
    laptop.set_day("2026-12-01")
    club = laptop.new_club()
    club.evening(came=NAMES[:4], rules={"buy_in_cents": 500, "prizes": [{"category": "most_wins"}]})
    club.record()
    return club


def books(club, period="2026"):
    return ok(club.get(f"/ledger/{period}"))


def column(ledger, field):
    return {player["name"]: player[field] for player in ledger["players"] if player[field]}


def changes(ledger):
    return [entry for entry in ledger["entries"] if entry["kind"] == "change"]


def settle(club):
    for change in changes(books(club)):
        ok(club.post("/ledger-settlements", {"evening": change["evening"], "change": change["id"]}))


def test_many_phones_mark_at_once_and_a_mark_keeps_its_amount(club):
    def mark(name):
        ok(club.put(f"{E}/paid/{club.ids[name]}", {"paid": True}))

    with ThreadPoolExecutor(6) as phones:
        list(phones.map(mark, NAMES[:3] * 2))
    ok(club.call("PATCH", E, {"rules": {"buy_in_cents": 700}}))
    ok(club.post(E + "/paid"))
    ok(club.put(f"{E}/paid/{club.ids['Bea']}", {"paid": False}))
    assert column(books(club), "paid_cents") == {"Ann": 500, "Cleo": 500, "Dot": 700}


def test_a_correction_stands_beside_what_was_paid_until_it_is_settled(club):
    ok(club.post(E + "/close"))
    ok(club.put(table_path(), club.result(a=10, b=21), etag="*"))
    assert column(books(club), "won_cents") == {"Ann": 1000, "Bea": 1000}
    assert "Ann owes $10 Prize, March 14, 2026" in words(club.page("/books").text)
    refused(club.post("/ledger-settlements", {"evening": "march", "change": "old"}), 409, "changed again")
    settle(club)
    assert "Ann gave back $10, Bea gave back $10, Cleo got $10, Dot got $10" in words(
        club.page("/books").text
    )
    assert column(books(club), "won_cents") == {"Cleo": 1000, "Dot": 1000}
    assert not changes(books(club))


def test_a_deleted_evenings_cash_stays_until_it_is_voided(club):
    ok(club.post(E + "/paid"))
    ok(club.post(E + "/close"))
    ok(club.call("DELETE", E, etag="*"))
    assert (books(club)["in_cents"], books(club)["out_cents"], len(changes(books(club)))) == (2000, 2000, 1)
    for entry in ("buy-ins", "prizes-1"):
        ok(club.call("PATCH", f"/ledger-entries/{entry}", {"voided": True, "evening": "march"}))
    assert (books(club)["in_cents"], books(club)["out_cents"], changes(books(club))) == (0, 0, [])


def test_a_balance_brought_forward_reads_no_rounds(club, monkeypatch):
    ok(club.post(E + "/close", {"unpaid": list(club.ids.values())[1:5]}))
    monkeypatch.delattr(Context, "rounds")
    assert books(club, "2027")["brought_forward_cents"] == -2000


@pytest.mark.parametrize("step", ["result", "merge", "void"])
def test_what_was_paid_at_closing_outlives_any_change(club, step):
    ann, kit = club.ids["Ann"], club.ids["Kit"]
    ok(club.call("PATCH", E, {"closed": True, "players": [*ok(club.get(E))["players"], kit]}))
    if step == "result":
        ok(club.put(table_path(), club.result(a=10, b=21), etag="*"))
    elif step == "merge":
        ok(club.post(f"/players/{kit}/merge", {"into": ann}))
    else:
        ok(club.call("PATCH", "/ledger-entries/prizes-1", {"voided": True, "evening": "march"}))
    paid = books(club)["entries"][1]
    assert {each["name"]: each["cents"] for each in paid["people"]} == {"Ann": 1250, "Bea": 1250}
    assert paid["voided"] or changes(books(club))


def test_a_new_name_moves_no_odd_cent_of_a_closed_evening(club):
    ok(club.call("PATCH", E, {"pot_cents": 1001}))
    ok(club.post(E + "/close"))
    ok(club.call("PATCH", f"/players/{club.ids['Ann']}", {"name": "Zoe"}))
    assert (sheet_payouts(club), changes(books(club))) == ({"Zoe": 501, "Bea": 500}, [])


def test_a_paid_mark_that_is_taken_off_stays_voided_until_it_is_put_back(club):
    mark = f"{E}/paid/{club.ids['Ann']}"
    for paid in (True, False, False):
        ok(club.put(mark, {"paid": paid}))
    assert [(each["in_cents"], each["voided"]) for each in books(club)["entries"]] == [(500, True)]
    assert books(club)["in_cents"] == 0
    assert "Bring back" not in club.page("/books/2026").text
    ok(club.put(mark, {"paid": True}))
    assert [(each["in_cents"], each["voided"]) for each in books(club)["entries"]] == [(500, False)]


def test_the_sheet_says_why_a_rounded_prize_pays_less(club):
    ok(club.call("PATCH", E, {"pot_cents": 150, "rules": {"round_to_cents": 100}}))
    assert "Each winner's share is rounded down, in steps of $1." in ok(club.get(E + "/prizes"))["notes"]


def test_an_entry_is_safe_to_send_twice_and_is_voided_not_lost(club):
    ok(club.put("/ledger-entries/dice", DICE), 201)
    refused(club.put("/ledger-entries/dice", DICE | {"cents": 1}), 409, "void it")
    refused(club.put("/ledger-entries/free", DICE | {"cents": 0}), 422)
    ok(club.call("PATCH", "/ledger-entries/dice", {"voided": True}))
    ok(club.put("/ledger-entries/dice", DICE))
    assert (books(club)["out_cents"], len(books(club)["entries"])) == (0, 1)
    ok(club.call("PATCH", "/ledger-entries/dice", {"voided": False}))
    row = csv_rows(club.get("/ledger/2026/books.csv").data)[0]
    assert (row["What"], row["Out"]) == ("'=Dice", "8.99")


def test_dues_can_be_paid_in_parts_and_an_erased_name_is_left_nowhere(club):
    ann = club.ids["Ann"]
    ok(club.put("/dues/2026", {"cents": 2000, "players": [ann]}))
    part = {"kind": "dues", "cents": 1500, "player": ann, "period": "2026", "date": "2026-01-02"}
    ok(club.put("/ledger-entries/part", part), 201)
    ok(club.post(E + "/paid"))
    ok(club.post(E + "/close"))
    assert column(books(club), "owes_cents") == {"Ann": 500}
    ok(club.post(f"/players/{ann}/erase"))
    assert "Ann" not in club.get("/ledger/2026").text + club.get("/ledger/2026/books.csv").text


def any_rules(dice):
    categories = dice.sample(["most_wins", "most_buncos", "most_losses"], dice.randint(1, 3))
    return {
        "buy_in_cents": dice.choice([333, 500, 1001]),
        "prizes": [{"category": each, "cents": dice.choice([None, 101, 700, 2500])} for each in categories],
        "one_prize_each": dice.random() < 0.5,
        "fixed_prizes": dice.choice(["scale", "exact"]),
        "round_to_cents": dice.choice([1, 100]),
    }


def sheet_payouts(club):
    payouts = Counter()
    for prize in ok(club.get(E + "/prizes"))["prizes"]:
        for winner in prize["winners"]:
            payouts[winner["name"]] += winner["cents"]
    return dict(+payouts)


@pytest.mark.parametrize("seed", range(6))
def test_the_ledger_balances_for_any_prizes_ties_merges_and_corrections(club, seed):
    dice = Random(seed)
    ok(club.call("PATCH", E, {"rules": any_rules(dice)}))
    came_in = sum(person["cents"] for person in ok(club.post(E + "/paid"))["paid"])
    ok(club.post(E + "/close"))
    handed_out = sum(sheet_payouts(club).values())
    merges = [("Ann", "Kit"), ("Cleo", "Lou")]
    for _ in range(6):
        step = dice.choice(["rules", "result", "merge", "reopen", "close"])
        if step == "rules":
            ok(club.call("PATCH", E + "?although_closed=true", {"rules": any_rules(dice)}))
        elif step == "result":
            result = club.result(dice.sample(NAMES[:4], 4), buncos={dice.choice(NAMES[:4]): 1}, a=30, b=22)
            ok(club.put(table_path(), result, etag="*"))
        elif step == "merge" and merges:
            one, other = merges.pop()
            ok(club.post(f"/players/{club.ids[one]}/merge", {"into": club.ids[other]}))
        elif step != "merge":
            ok(club.post(f"{E}/{step}"))
        ledger = books(club)
        assert ledger["balance_cents"] == ledger["in_cents"] - ledger["out_cents"] == came_in - handed_out
        assert sum(column(ledger, "paid_cents").values()) == came_in
        won = Counter(column(ledger, "won_cents"))
        assert won.total() == handed_out
        for change in changes(ledger):
            won.update({person["name"]: person["cents"] for person in change["people"]})
        assert {name: cents for name, cents in won.items() if cents} == sheet_payouts(club)
        if dice.random() < 0.4:
            settle(club)
            handed_out = won.total()
    rows = csv_rows(club.get("/ledger/2026/books.csv").data)
    assert (
        100 * sum(Decimal(row["In"] or 0) - Decimal(row["Out"] or 0) for row in rows) == came_in - handed_out
    )
    assert books(club, "2027")["brought_forward_cents"] == came_in - handed_out
