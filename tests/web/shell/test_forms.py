"""Forms from a stale or an older page, and what a refused one says."""

import re
from urllib.parse import urlencode

import pytest

from chalicelib.gateway.forms import form_token
from tests.support.service import NAMES, ok, refused, words

E = "/evenings/march"
SAVE = "Save the settings"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def beside(answer, name):
    return words(re.search(f'id="{name}-error">(.*?)</p>', answer.text, re.S)[1])


def evenings(club):
    return ok(club.get("/evenings"))["evenings"]


def winners(club):
    return [winner["name"] for winner in ok(club.get(f"{E}/prizes"))["prizes"][0]["winners"]]


@pytest.mark.parametrize(
    ("button", "sizes"), [("Add these players to it", [5]), ("Open another night on that date", [4, 5])]
)
def test_seating_everyone_again_with_one_more_asks_first(club, button, sizes):
    form = club.form("/new-evening", "Seat everyone").fill({"players": [club.ids[n] for n in NAMES[:4]]})
    form.press("Seat everyone")
    asked = form.fill({"names": "Mia"}).press("Seat everyone")
    assert "There is a night on" in beside(asked, "date")
    assert f'href="/clubs/maple/evenings/{evenings(club)[0]["id"]}">Go to it' in asked.text
    assert len(evenings(club)) == 1
    answer = club.form("/new-evening", button, asked)
    assert answer.press(button).location == answer.press(button).location
    assert [len(evening["players"]) for evening in evenings(club)] == sizes


def test_closing_in_another_tab_keeps_the_pot_and_the_roll_off(club):
    club.evening()
    club.record()
    other_tab = club.form(f"{E}/prizes", "Finish the night")
    club.form(f"{E}/prizes", "Save").fill({"pot": "40", "roll_off_most_wins": club.ids["Ann"]}).press("Save")
    other_tab.press("Finish the night")
    evening = ok(club.get(E))
    assert (evening["closed"], evening["pot_cents"], winners(club)) == (True, 4000, ["Ann"])


def test_a_lapsed_roll_off_that_is_sent_back_stays_lapsed(club):
    club.evening()
    club.record()
    ok(club.call("PATCH", E, {"roll_offs": {"most_wins": club.ids["Ann"]}}))
    club.card("Eve", 1, 0)
    read = club.get(E)
    ok(club.put(E, read.json | {"title": "Pi night"}, etag=read.headers["ETag"]))
    assert winners(club) == ["Ann", "Bea", "Eve"]


def test_two_edits_of_one_field_clash_until_she_has_seen_theirs(club):
    form = club.form("/settings", SAVE).fill({"min_evenings": "5"})
    ok(club.call("PATCH", "", {"min_evenings": 7}))
    clash = form.press(SAVE)
    assert beside(clash, "min_evenings") == "Someone else has changed this to “7”."
    club.form("/settings", SAVE, clash).press(SAVE)
    assert ok(club.get(""))["min_evenings"] == 5


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("currency", "", "This cannot be left empty."),
        ("currency", "dollars", "That is too long. There is room for 4 characters."),
        ("bunco_points", "101", "This can be at most 100."),
        ("bunco_points", "0", "This must be at least 1."),
        ("bell_points", "", "This cannot be left empty."),
        ("min_evenings", "few", "“few” is not a whole number. Type digits only."),
        ("amount_traveller", "5", "Tick Traveller to give this prize, or clear its amount."),
    ],
)
def test_a_message_is_in_the_clubs_words_beside_its_field(club, name, typed, message):
    before = ok(club.get(""))
    answer = club.form("/settings", SAVE).fill({name: typed}).press(SAVE)
    again = club.form("/settings", SAVE, answer)
    assert (beside(answer, name), again.marked, again[name]) == (message, {name}, typed)
    assert ok(club.get("")) == before


def test_a_huge_cards_form_is_refused_before_any_work(club):
    def send(key):
        names = [f"n{number}" for number in range(5_900)]
        fields = {"token": form_token(key), "drawing": "d", "player": names, "column": names}
        body = urlencode(fields, doseq=True).encode()
        return club.service.call("POST", f"/clubs/maple{E}/cards", body, key)

    club.evening()
    scorer = ok(club.post(f"{E}/keys"), 201)["key"]
    ok(club.call("PATCH", E, {"closed": True}))
    assert send(scorer).status_code == 403
    answer = send(club.key)
    assert answer.status_code == 422
    assert "n0" in words(answer.text)


def test_a_form_without_an_id_is_told_to_reload(club):
    data = {"token": form_token(club.key), "names": "Mia"}
    refused(club.service.call("POST", "/clubs/maple/roster", key=club.key, data=data), 400, "Reload")
    assert "Mia" not in club.page("/roster").text
