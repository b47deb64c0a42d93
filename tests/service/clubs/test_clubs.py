import io

from chalicelib.club.keys import MAX_KEYS
from chalicelib.store import kinds
from chalicelib.store.protocol import Item, new_revision
from tests.support.forms import form_with
from tests.support.service import OPERATOR, ok


def test_a_damaged_club_does_not_hide_the_others(laptop):
    broken, store = laptop.new_club("broken"), laptop.backend.store
    laptop.new_club("sound")
    good = store.get(kinds.club("broken").key)
    store.put(Item(good.key, new_revision(), 2, b"not a document"), good.revision)
    assert [club["id"] for club in ok(laptop.call("GET", "/v1/clubs", key=OPERATOR))["clubs"]] == ["sound"]
    assert laptop.call("GET", "/start", key=OPERATOR).status_code == 200
    assert (
        laptop.call("GET", "/", headers={"Cookie": f"bunco.broken.organiser={broken.key}"}).status_code == 200
    )


def test_a_restore_lets_her_in_even_if_the_club_has_all_its_keys(laptop):
    club = laptop.new_club()
    for _ in range(MAX_KEYS - 1):
        ok(club.post("/keys", {"kind": "viewer"}), 201)
    backup = club.get("/backup").data
    ok(club.call("DELETE", "?confirm=maple"))

    def post(data):
        return laptop.call(
            "POST", "/start", key=OPERATOR, data=dict(data) | {"file": (io.BytesIO(backup), "a.bunco")}
        )

    answer = form_with("Restore", laptop.call("GET", "/start", key=OPERATOR).text, post).press("Restore")
    assert "bunco.maple.organiser=" in answer.headers["Set-Cookie"]


def test_a_planned_night_follows_the_clubs_rules_but_keeps_its_own(laptop):
    club = laptop.new_club()
    club.evening("planned", "2099-05-12", time="19:00", rules={"buy_in_cents": 900})
    club.evening("open")
    ok(club.call("PATCH", "", {"rules": {"buy_in_cents": 500, "ties": "stand"}}))
    planned, opened = (ok(club.get(f"/evenings/{each}"))["rules"] for each in ("planned", "open"))
    assert (planned["buy_in_cents"], planned["ties"], opened["ties"]) == (900, "stand", "roll_off")
