"""The server's daily backups."""

import gzip
import subprocess
from datetime import date, timedelta

import pytest

from chalicelib.local.backups import KEPT, DailyBackups
from tests.support.aws import eventually
from tests.support.server import BUNCO, ROOT, serving
from tests.support.service import OPERATOR, ok


@pytest.fixture
def next_day(laptop):
    """Runs the backups on a later day, and gives the club's files."""
    backups, days = DailyBackups(laptop.backend.folder), iter(range(999))
    laptop.runtime.last_backup = backups.last

    def run():
        laptop.set_day(date(2026, 3, 14) + timedelta(next(days)))
        backups.write_due(laptop.context(""))
        return sorted(laptop.backend.folder.glob("backups/maple/*.bunco"))

    return run


def test_a_club_gets_one_on_each_day_that_it_has_changed_up_to_a_limit(laptop, next_day):
    club = laptop.new_club()
    assert len(next_day()) == len(next_day()) == 1
    for number in range(KEPT):
        club.add(f"Sub {number}")
        files = next_day()
    assert (len(files), files[0].name) == (KEPT, "maple-2026-03-16.bunco")


def test_a_failure_is_on_the_hosts_page_until_it_is_mended(laptop, next_day):
    laptop.new_club()
    (laptop.backend.folder / "backups").write_text("in the way")
    next_day()
    assert "Its backup is failing" in laptop.call("GET", "/site", key=OPERATOR).text
    (laptop.backend.folder / "backups").unlink()
    next_day()
    assert "Last backup March 15, 2026" in laptop.call("GET", "/site", key=OPERATOR).text


def test_a_restore_elsewhere_honours_the_erasures_and_revocations_since(laptop, next_day, tmp_path):
    club = laptop.new_club()
    club.evening()
    viewer, scorer = (
        ok(club.post("/keys", {"kind": "viewer"}), 201),
        ok(club.post("/evenings/march/keys"), 201),
    )
    (file,) = next_day()
    file.with_name("maple-2026-01-01.bunco").write_bytes(file.read_bytes()[:99])
    ok(club.call("DELETE", f"/keys/{viewer['id']}"))
    ok(club.call("DELETE", f"/evenings/march/keys/{scorer['id']}"))
    ok(club.post(f"/players/{club.ids['Gwen']}/erase"))
    assert b"Gwen" not in gzip.decompress(file.read_bytes())
    subprocess.run([*BUNCO, "restore", file, "--data", tmp_path / "new"], cwd=ROOT, check=True)
    with serving("--data", tmp_path / "new") as server:
        opens = [
            server.call("GET", "/v1/clubs/maple/me", key=key).status_code
            for key in (club.key, viewer["key"], scorer["key"])
        ]
        assert opens == [200, 401, 401]
        assert eventually(lambda: list(tmp_path.glob("new/backups/maple/*.bunco")))


def test_a_deleted_clubs_backups_go_thirty_days_later(laptop, next_day):
    club = laptop.new_club()
    next_day()
    ok(club.call("DELETE", "?confirm=maple"))
    assert [len(next_day()) for _ in range(33)][29:] == [1, 1, 0, 0]


def test_a_new_club_does_not_inherit_the_backups_of_one_that_had_its_id(laptop, next_day):
    laptop.set_day("2026-01-01")
    club = laptop.new_club()
    next_day()
    ok(club.call("DELETE", "?confirm=maple"))
    laptop.new_club(names=["Zed"])
    (file,) = next_day()
    assert b"Gwen" not in gzip.decompress(file.read_bytes())
