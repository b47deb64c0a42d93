"""What tells a repeat from a new wish, and what happens when the first send has not ended."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from chalicelib.club.receipts import MAX_RECEIPTS
from chalicelib.core.errors import Unavailable
from chalicelib.store import kinds
from tests.support.forms import form_with
from tests.support.service import OPERATOR, Service, ok, refused

PRIZES = "/evenings/march/prizes"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def times_acted(service):
    """Adding a name twice would leave no trace but a second receipt."""
    context = service.context()
    return len(context.read(kinds.RECEIPTS.of(context.generation)).latest)


def operators_form(service, button):
    def post(data):
        return service.call("POST", "/start", key=OPERATOR, data=data)

    return form_with(button, service.call("GET", "/start", key=OPERATOR).text, post)


def key_in(answer):
    return answer.headers["Set-Cookie"].split(";")[0].split("=")[1]


def at_once(laptop, form, button, path, key):
    """Sends it to two processes that share only the store."""
    start = threading.Barrier(2)

    def send(service):
        service.runtime.timer = time
        start.wait()
        return service.call("POST", path, key=key, data=form.sent_by(button))

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(send, [Service(laptop.backend), Service(laptop.backend)]))


def test_two_sends_at_once_act_once(laptop, club):
    form = club.form("/roster", "Add").fill({"names": "Mia"})
    answers = at_once(laptop, form, "Add", "/clubs/maple/roster", club.key)
    assert [answer.location for answer in answers] == 2 * ["/clubs/maple/roster?done=added"]
    assert times_acted(laptop) == 1


def test_a_repeat_is_known_on_either_store(service):
    form = service.new_club(names=[]).form("/roster", "Add").fill({"names": "Mia"})
    assert form.press("Add").location == form.press("Add").location
    assert times_acted(service) == 1


def test_a_form_that_is_edited_after_going_back_is_a_new_wish(club):
    form = club.form("/roster", "Add")
    for name in ("Mia", "Nan"):
        form.fill({"names": name}).press("Add")
    assert {"Mia", "Nan"} <= {player["name"] for player in ok(club.get("/players"))["players"]}


def test_a_refused_form_can_be_sent_again_as_it_is(club):
    form = club.form(f"/players/{club.ids['Ann']}/edit", "Save").fill({"name": "Bea"})
    assert form.press("Save").status_code == 409
    ok(club.call("PATCH", f"/players/{club.ids['Bea']}", {"name": "Beatrice"}))
    assert form.press("Save").status_code == 303


def test_an_outcome_that_she_has_since_undone_is_not_shown_again(club):
    club.evening()
    close = club.form(PRIZES, "Finish the night")
    close.press("Finish the night")
    club.form(PRIZES, "Reopen the night").press("Reopen the night")
    asked = close.press("Finish the night")
    assert "nothing was done this time" in asked.text
    club.form(PRIZES, "Finish the night", asked).press("Finish the night")
    assert ok(club.get("/evenings/march"))["closed"]


def test_a_form_whose_commit_lost_its_reply_shows_its_outcome(club, monkeypatch):
    def reply_lost(writes):
        monkeypatch.undo()
        club.service.backend.store.transact(writes)
        raise Unavailable("No answer.")

    form = club.form("/roster", "Add").fill({"names": "Mia"})
    monkeypatch.setattr(club.service.backend.store, "transact", reply_lost)
    assert "done=added" in form.press("Add").location
    assert "Mia" in club.page("/roster").text


def test_receipts_are_few_and_hold_no_key_or_name(laptop, club):
    form = club.form("/roster", "Add")
    for number in range(MAX_RECEIPTS + 1):
        form.fill({"names": f"Mia {number}"}).press("Add")
    club.form("/access", "Add a co-organiser").fill({"label": "Mia"}).press("Add a co-organiser")
    context = laptop.context()
    kept = context.read(kinds.RECEIPTS.of(context.generation))
    assert len(kept.latest) == MAX_RECEIPTS
    assert {receipt.address for receipt in kept.latest} == {"/clubs/maple/roster?done=added", None}
    assert "Mia" not in kept.model_dump_json()
    assert club.key not in kept.model_dump_json()


@pytest.mark.parametrize("name", ["Oak Lane", "骰子"])
def test_a_club_created_twice_at_once_is_hers(laptop, name):
    form = operators_form(laptop, "Create the club").fill({"name": name})
    first, second = at_once(laptop, form, "Create the club", "/start", OPERATOR)
    assert (first.location, key_in(first)) == (second.location, key_in(second))
    assert (
        ok(laptop.call("GET", "/v1" + second.location.removesuffix("/setup/people"), key=key_in(second)))[
            "name"
        ]
        == name
    )


def test_another_form_cannot_take_a_club_by_its_name(laptop):
    for status in (303, 409):
        form = operators_form(laptop, "Create the club").fill({"name": "Oak Lane"})
        assert form.press("Create the club").status_code == status


def test_a_club_deleted_and_restored_by_double_taps_is_hers(laptop, club):
    backup = club.get("/backup").data
    delete = club.form("/data", "Delete the club").fill({"confirm": "maple"})
    answers = at_once(laptop, delete, "Delete the club", "/clubs/maple/data", club.key)
    assert {answer.location for answer in [*answers, delete.press("Delete the club")]} == {"/?done=deleted"}
    refused(club.get(""), 404)
    restore = operators_form(laptop, "Restore").fill({"file": backup})
    first, second = at_once(laptop, restore, "Restore", "/start", OPERATOR)
    assert key_in(first) == key_in(second)
    assert len(ok(club.get("/keys", key=key_in(second)))["keys"]) == 2
