"""Who is coming, as the organiser and the hostess see it, and their reminder."""

import pytest

from tests.service.schedule.test_replies import E, lists, member_key, planned, say
from tests.support.service import ok, words


@pytest.fixture
def club(laptop):
    return planned(laptop)


def test_the_hostess_replies_for_anyone_and_sees_the_head_count(club):
    host = ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    club.form(E, "She is out", key=host).fill({"replying": club.ids["Ann"], "sub": club.ids["Xan"]}).press(
        "She is out"
    )
    answer = club.form(E, "She is in", key=host).fill({"replying": club.ids["Yve"]}).press("She is in")
    assert "on-waiting-list" in answer.location
    assert lists(club) == ["Xan", "Bea Cleo Dot", "Yve", "Ann"]
    shown = words(club.page(E, key=host).text)
    assert "Expect 4, for 4 seats." in shown
    assert "Xan is in, for Ann" in shown
    assert "Ann: out, with Xan as her sub" in shown


def test_a_reply_for_nobody_is_asked_about(club):
    assert "Choose whose reply this is." in club.form(E, "She is in").fill({}).press("She is in").text


def test_a_viewer_sees_no_replies(club):
    ok(say(club, "Ann", "out"))
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]
    assert "Ann" not in club.page(E, key=viewer).text


def test_the_reminder_has_the_members_link_and_no_other_key(club):
    ok(say(club, "Ann", "in"))
    member_key(club, player=club.ids["Ann"])
    assert ok(club.get(E + "/reminder"))["link"] is None
    shared = member_key(club)
    for key in (club.key, ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]):
        reminder = ok(
            club.get(
                E + "/reminder", key=key, headers={"X-Forwarded-Proto": "https", "Host": "bunco.example"}
            )
        )
        assert reminder["text"].splitlines()[:4] == [
            "Bunco is on Tuesday, January 13, at 7 pm.",
            "Where: 12 Elm Street",
            "1 in, 3 not answered.",
            "Not heard from: Bea, Cleo, Dot.",
        ]
        assert reminder["text"].endswith(f"/clubs/maple?key={shared}")
        assert key not in reminder["text"]


def test_on_a_laptop_the_reminder_asks_for_answers_in_the_chat(club):
    member_key(club)
    assert "key=" not in ok(club.get(E + "/reminder"))["text"]
    text = ok(club.get(E + "/reminder", headers={"Host": "laptop.example"}))["text"]
    assert "Please answer here" in text
    assert "only on the Wi-Fi" in text


def test_a_cancelled_evenings_reminder_says_so(club):
    ok(club.call("PATCH", E, {"cancelled": True}))
    assert ok(club.get(E + "/reminder"))["text"] == "Bunco on Tuesday, January 13, at 7 pm is cancelled."
