import pytest

from tests.support.forms import form_with
from tests.support.night import E
from tests.support.service import NAMES, OPERATOR, ok, words

PRIZES, SAVE = E + "/prizes", "Save the prizes"


@pytest.fixture
def club(laptop):
    club = laptop.new_club(rules={"prizes": [{"category": "most_wins", "cents": 1000}]})
    club.evening(came=NAMES[:4])
    club.record()
    return club


def save(club, key=None, **fields):
    return club.form(PRIZES, SAVE, key=key).fill(fields).press(SAVE)


def test_a_club_made_on_the_page_keeps_fixed_prizes_fixed(laptop):
    def call(method, **more):
        return laptop.call(method, "/start", key=OPERATOR, **more)

    form = form_with("Create the club", call("GET").text, lambda data: call("POST", data=data))
    form.fill({"name": "Elm", "timezone": "UTC"}).press("Create the club")
    assert laptop.context("elm").club.settings.rules.fixed_prizes == "exact"


def test_the_hostess_sets_a_buy_in_and_prizes_for_her_evening(club):
    key = ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    save(club, key, buy_in="5", fixed_prizes="exact", own_name="First bunco", own_amount="3", own_gift="Wine")
    club.form(PRIZES, "Save", key=key).fill({"recorded_first-bunco": club.ids["Dot"]}).press("Save")
    shown = words(club.page(PRIZES).text)
    assert "The pot is $20 . $7 goes to the kitty." in shown
    assert "First bunco: Dot $3 (Wine)" in shown
    assert ok(club.get(""))["rules"]["buy_in_cents"] == 0


def test_a_closed_evenings_prizes_change_only_once_she_has_been_told(club):
    ok(club.call("PATCH", E, {"closed": True}))
    assert "The night is finished" in words(save(club, buy_in="9").text)
    assert ok(club.get(PRIZES))["pot_cents"] == 1000
    save(club, buy_in="9", although_closed=True)
    assert ok(club.get(PRIZES))["pot_cents"] == 3600


def test_a_stale_list_of_prizes_does_not_replace_a_newer_one(club):
    stale = club.form(PRIZES, SAVE).fill({"amount_most_wins": "12"})
    save(club, own_name="Snake eyes")
    assert stale.press(SAVE).status_code == 409
