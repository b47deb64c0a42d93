"""A planned night's own page, for each kind of link."""

import pytest

from tests.service.schedule.test_replies import E, member_key, planned
from tests.support.service import ok, words


@pytest.fixture
def club(laptop):
    return planned(laptop)


def as_a_browser_sends(form):
    for name, values in form.values.items():
        form.values[name] = [value.replace("\n", "\r\n") for value in values]
    return form


def test_the_hostess_has_the_replies_and_the_reminder_before_and_after_opening_early(club):
    host = ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    assert "A reminder for the group chat" in club.page(E, key=host).text
    club.form(E, "Seat everyone", key=host).press("Seat everyone")
    shown = club.page(E, key=host).text
    assert ("Seat everyone" in shown, "Name a sub" in shown) == (False, True)


def test_a_place_and_a_note_of_several_lines_are_kept_and_edited_without_a_clash(club):
    ok(club.call("PATCH", E, {"place": "4 Elm Road\nFlat 2", "note": "Hats\nSnacks"}))
    assert '<textarea id="place"' in club.page(E).text
    as_a_browser_sends(club.form(E, "Save").fill({"note": "Hats\nCake"})).press("Save")
    saved = ok(club.get(E))
    assert (saved["place"], saved["note"]) == ("4 Elm Road\nFlat 2", "Hats\nCake")


def test_a_viewer_is_not_told_at_whose_home_it_will_be(club):
    ok(club.call("PATCH", E, {"host": club.ids["Bea"]}))
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]
    assert "Bea" not in club.page(E, key=viewer).text
    assert "Bea hosts" in words(club.page(E).text)


def test_a_member_is_led_to_where_she_replies(club):
    assert E.replace("evenings", "nights") in club.page(E, key=member_key(club)).text
