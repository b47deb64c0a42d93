"""Long acts: sliced by time, safe to resume, and finished without their client."""

import copy
import math
from datetime import timedelta
from itertools import product

import pytest

from chalicelib.club.jobs import JobInput
from chalicelib.service.imports.imports import ImportOptions, import_sheet, preview
from chalicelib.store import kinds
from chalicelib.store.protocol import MAX_WRITES
from tests.support.older import released_backup, released_key, store_in_format_2
from tests.support.service import NAMES, OPERATOR, ok, refused

CALL_SECONDS, LONGEST_SLICE = 0.010, 20


class DistantStore:
    """Each call that DynamoDB would need takes simulated time."""

    def __init__(self, store, timer):
        self._store, self._timer = store, timer

    def __getattr__(self, name):
        def call(*arguments):
            batch = {"get_many": 100, "delete_many": 25}.get(name)
            self._timer.sleep(CALL_SECONDS * (math.ceil(len(arguments[0]) / batch) if batch else 1))
            return getattr(self._store, name)(*arguments)

        return call


def ten_years_in_format_2():
    backup = released_backup(2)
    april = backup["evenings"]["april"]
    rounds = {
        f"{game:02}#{number:02}": april["rounds"]["01#01"] for game in range(1, 5) for number in range(1, 7)
    }
    for year, month in product(range(2001, 2011), range(1, 13)):
        day = f"{year}-{month:02}-10"
        evening = copy.deepcopy(april["evening"]) | {"date": day, "closed": True, "keys": []}
        backup["evenings"][day] = {"evening": evening, "rounds": rounds}
    return backup


@pytest.mark.long
def test_ten_years_are_upgraded_deleted_and_restored_in_short_slices(laptop):
    def timed(method, path, body=None, key=None, **more):
        began = timer.monotonic()
        answer = laptop.call(method, path, body, key or released_key(2), **more)
        slices.append(timer.monotonic() - began)
        return answer

    def standings_once_open():
        progress = []
        while (answer := timed("GET", "/v1/clubs/maple/standings/2005")).status_code == 503:
            progress.append(answer.json["done"])
        assert len(progress) > 1
        assert progress == sorted(set(progress))
        return ok(answer)["evenings"], answer.json["players"]

    store, timer, slices = laptop.backend.store, laptop.runtime.timer, []
    store_in_format_2(store, ten_years_in_format_2())
    laptop.runtime.store = lambda: DistantStore(store, timer)
    page = timed("GET", "/clubs/maple", headers={"Accept": "text/html"})
    assert ("being upgraded" in page.text, "<progress" in page.text) == (True, True)
    upgraded = standings_once_open()
    assert upgraded[0] == 12
    backup = laptop.call("GET", "/v1/clubs/maple/backup", key=released_key(2)).data

    ok(timed("DELETE", "/v1/clubs/maple?confirm=maple"))
    laptop.finish_jobs()
    assert store._db.execute("SELECT count(*) FROM items").fetchone() == (0,)

    assert not ok(timed("POST", "/v1/restores", backup, OPERATOR), 201)["ready"]
    assert standings_once_open() == upgraded
    assert max(slices) < LONGEST_SLICE


def test_an_act_that_reaches_more_evenings_than_a_commit_holds_is_finished_by_a_job(laptop):
    club = laptop.new_club()
    weekly = {"rule": "FREQ=WEEKLY;BYDAY=TU", "start": "2090-01-01", "end": "2092-12-31"}
    assert len(ok(club.post("/schedule", weekly))["evenings"]) > MAX_WRITES
    ok(club.call("PATCH", "", {"rules": {"bell_points": 25}}))
    evenings = ok(club.get("/evenings"))["evenings"]
    assert (len(evenings), {each["rules"]["bell_points"] for each in evenings}) == (157, {25})


def long_sheet():
    rows = [f"2026-03-{day:02},{name},3,3,0" for day in range(1, 6) for name in NAMES[:2]]
    return "\n".join(["date,player,wins,losses,buncos", *rows]).encode()


def test_an_import_whose_client_has_gone_is_finished_and_keeps_a_correction_made_meanwhile(laptop):
    club = laptop.new_club()
    assert import_sheet(laptop.context(), long_sheet(), ImportOptions(), seconds=0).remaining == 8
    ok(
        club.put(
            f"/evenings/2026-03-01/cards/{club.ids['Ann']}", {"wins": 6, "losses": 0, "buncos": 0}, etag="*"
        )
    )
    laptop.finish_jobs()
    assert ok(club.get("/imports"))["imports"][0]["state"] == "imported"
    assert club.totals() == {"Ann": 18, "Bea": 15}


def test_an_undo_stops_an_unfinished_import(laptop):
    club = laptop.new_club()
    report = import_sheet(laptop.context(), long_sheet(), ImportOptions(), seconds=0)
    ok(club.call("DELETE", f"/imports/{report.id}"))
    laptop.finish_jobs()
    assert ok(club.get("/evenings"))["evenings"] == []


def test_the_input_of_a_job_that_was_never_begun_is_cleared_away(laptop):
    context, inputs = laptop.context(""), kinds.JOB_INPUT.all(kinds.NO_CLUB)
    for name, hours in (("old", 2), ("new", 0)):
        context.docs.put(
            inputs.at(name), JobInput(text="", at=context.clock() - timedelta(hours=hours)), None
        )
    laptop.finish_jobs()
    assert context.docs.names(inputs) == ["new"]


def test_an_import_that_is_sent_again_keeps_its_id_however_soon_its_job_ends(laptop, monkeypatch):
    def ending_meanwhile(*arguments):
        planned = preview(*arguments)
        laptop.finish_jobs()
        return planned

    for club_id in ("before", "meanwhile"):
        club = laptop.new_club(club_id)
        first = import_sheet(laptop.context(club_id), long_sheet(), ImportOptions(), seconds=0)
        if club_id == "before":
            laptop.finish_jobs()
        else:
            monkeypatch.setattr("chalicelib.service.imports.imports.preview", ending_meanwhile)
        again = ok(club.post("/imports", long_sheet()))
        assert (again["id"], again["remaining"], len(ok(club.get("/imports"))["imports"])) == (first.id, 0, 1)
        assert ok(club.post("/imports", long_sheet()))["id"] is None


def test_nobody_is_deleted_while_an_import_may_name_her(laptop):
    club = laptop.new_club()
    import_sheet(laptop.context(), long_sheet(), ImportOptions(), seconds=0)
    refused(club.call("DELETE", f"/players/{club.ids[NAMES[-1]]}"), 409, "still being saved")
