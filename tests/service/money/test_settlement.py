from random import Random

import pytest

from chalicelib.service.play.live import settlement
from tests.support.night import E, move
from tests.support.service import NAMES, ok, refused

THREE = ["most_wins", "most_buncos", "most_losses"]


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def exact(*sums, **rules):
    prizes = [{"category": category, "cents": cents} for category, cents in zip(THREE, sums, strict=True)]
    return {"fixed_prizes": "exact", "prizes": prizes} | rules


def sheet(club):
    return ok(club.get(E + "/prizes"))


def totals(club):
    return [sum(winner["cents"] for winner in prize["winners"]) for prize in sheet(club)["prizes"]]


def change(club, **details):
    ok(club.call("PATCH", E + "?although_closed=true", details))


def merge(club, name, into):
    assert club.post(f"/players/{club.ids[name]}/merge", {"into": club.ids[into]}).status_code == 200


def test_eighty_tickets_pay_the_fixed_prizes_and_the_rest_goes_to_the_cause(club):
    guests = [f"Guest {number}" for number in range(68)]
    club.add(*guests)
    club.evening(came=NAMES + guests, rules=exact(10000, 7500, 2500, buy_in_cents=2500, cause="the shelter"))
    club.card("Ann", 9, 9, 1)
    assert (totals(club), sheet(club)["kept_cents"]) == ([10000, 7500, 2500], 180000)
    assert "$1,800 goes to the shelter." in sheet(club)["notes"]


def test_prizes_without_an_amount_share_what_a_fixed_one_leaves(club):
    club.evening(came=NAMES[:4], pot_cents=4000, rules=exact(2000, None, None))
    club.record(buncos={"Ann": 1})
    assert totals(club) == [2000, 1000, 1000]


def test_prizes_that_exceed_the_pot_are_paid_and_it_says_so(club):
    club.evening(came=NAMES[:4], rules=exact(2000, 1000, 1000, buy_in_cents=500))
    club.record(buncos={"Ann": 1})
    assert (totals(club), sheet(club)["kept_cents"]) == ([2000, 1000, 1000], -2000)
    assert "exceed the pot by $20" in sheet(club)["warnings"][-1]


def test_a_sum_a_head_and_a_share_are_held_back(club):
    club.evening(
        came=NAMES[:4], rules={"buy_in_cents": 1000, "hold_back_cents": 100, "hold_back_percent": 25}
    )
    club.record()
    assert (sum(totals(club)), sheet(club)["kept_cents"]) == (2600, 1400)


def test_two_ticked_spellings_owe_one_buy_in(club):
    club.evening(came=NAMES[:5], rules={"buy_in_cents": 500})
    merge(club, "Eve", "Ann")
    assert sheet(club)["pot_cents"] == 2000


def test_a_leaver_and_a_latecomer_each_owe_one_buy_in(club):
    club.evening(came=NAMES[:4], rules={"buy_in_cents": 500})
    club.record()
    move(club, "Ann", here=False)
    move(club, "Eve", here=True)
    assert sheet(club)["pot_cents"] == 2500


def test_a_closed_evening_keeps_its_currency(club):
    club.evening(came=NAMES[:4], pot_cents=4000, closed=True)
    club.evening("april", "2026-04-11")
    for currency in "€£":
        ok(club.call("PATCH", "", {"currency": currency}))
    assert "$40" in club.page(E + "/prizes").text
    change(club, closed=False)
    assert (sheet(club)["currency"], ok(club.get("/evenings/april/prizes"))["currency"]) == ("$", "£")


def test_fifty_fifty_goes_to_as_many_wins_as_losses(club):
    club.evening(came=NAMES[:2], rules={"prizes": [{"category": "fifty_fifty"}]})
    club.card("Ann", 10, 8)
    club.card("Bea", 9, 9)
    assert sheet(club)["summary"].endswith("\n50/50: Bea")


def test_a_draw_among_those_who_won_nothing_is_made_once_and_stays_on_record(club):
    club.evening(
        came=NAMES[:4],
        rules={"prizes": [{"category": "most_wins"}, {"category": "draw", "among": "no_prize"}]},
    )
    refused(club.post(E + "/draws", {"prize": "draw"}), 409, "results first")
    refused(club.post(E + "/draws", {"prize": "most_wins"}), 404, "no such draw")
    club.record()
    drawn = ok(club.post(E + "/draws", {"prize": "draw"}))
    assert [player["name"] for player in drawn["among"]] == ["Cleo", "Dot"]
    assert sheet(club)["prizes"][1]["level"] == [drawn["winner"]]
    change(club, rules={"prizes": []}, closed=True)
    assert [ok(club.post(E + "/draws", {"prize": "draw"}))] == sheet(club)["draws"] == [drawn]


def test_a_hostess_changes_the_prizes_only_and_only_while_it_is_open(club):
    club.evening(came=NAMES[:4])
    key = ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    ok(club.call("PATCH", E, {"rules": ok(club.get(E))["rules"] | {"buy_in_cents": 500}}, key=key))
    refused(club.call("PATCH", E, {"rules": {"wipeout": True}}, key=key), 403)
    change(club, closed=True)
    refused(club.call("PATCH", E, {"rules": {"buy_in_cents": 900}}, key=key), 403, "Reopen")
    assert sheet(club)["pot_cents"] == 2000


def any_rules(dice):
    prizes = []
    for category in dice.sample(THREE, dice.randint(0, 3)):
        prizes += [{"category": category, "place": place + 1} for place in range(dice.randint(1, 3))]
    prizes += [
        {"category": each} for each in dice.sample(["fifty_fifty", "recorded", "draw"], dice.randint(0, 3))
    ]
    in_shares = dice.random() < 0.3
    for prize in prizes:
        prize["gift"] = dice.choice([None, None, "Wine"])
        if in_shares:
            prize["percent"] = 100 // len(prizes) + (100 % len(prizes) if prize is prizes[0] else 0)
        else:
            prize["cents"] = dice.choice([None, 0, dice.randint(1, 2500)])
    return {
        "prizes": prizes,
        "fixed_prizes": dice.choice(["exact", "scale"]),
        "round_to_cents": dice.choice([1, 100, 500]),
        "buy_in_cents": dice.choice([0, 333, 2500]),
        "hold_back_cents": dice.choice([0, 100]),
        "hold_back_percent": dice.choice([0, 33, 100]),
        "one_prize_each": dice.random() < 0.5,
    }


def test_payouts_and_what_is_kept_add_up_to_the_pot(club):
    dice = Random(13)
    club.evening(came=NAMES, recorded_winners={"recorded": club.ids["Lou"]})
    for name in NAMES[:8]:
        club.card(name, dice.randint(8, 10), dice.randint(8, 10), dice.randint(0, 1))
    for turn in range(150):
        if turn == 75:
            merge(club, "Lou", "Ann")
        rules = any_rules(dice)
        change(club, rules=rules, closed=dice.random() < 0.5)
        found = settlement(club.service.context(), "march")
        assert sum(found.payouts.values()) + found.kept_cents + found.unawarded_cents == found.pot_cents
        assert found.unawarded_cents >= 0
        fixed = sum(prize.get("cents") or 0 for prize in rules["prizes"])
        if rules["fixed_prizes"] == "scale" or fixed <= found.pot_cents - found.held_back_cents:
            assert found.kept_cents >= found.held_back_cents
        step = rules["round_to_cents"]
        for award in filter(lambda award: award.payouts, found.awards):
            shares = award.payouts.values()
            is_as_set = rules["fixed_prizes"] == "exact" and list(shares) == [award.prize.cents]
            assert is_as_set or all(cents >= 0 and cents % step == 0 for cents in shares)
            assert max(shares) - min(shares) <= 1
            if rules["fixed_prizes"] == "exact" and award.prize.cents:
                assert 0 <= award.prize.cents - sum(shares) <= (step - 1) * len(shares)
