"""Every form is sent twice, and after someone else's change. A new form needs one line in FORMS."""

import re

import pytest

from chalicelib.store import kinds
from chalicelib.web.routes import PAGES
from tests.support.every_form import (
    COOKIE_ONLY,
    ENDING_THE_CLUB,
    FORMS,
    SEASON,
    E,
    club_for_forms,
    drawn,
    every_form,
    full_path,
)
from tests.support.planting import documents_of
from tests.support.service import ok, words


@pytest.fixture
def club(laptop):
    return club_for_forms(laptop)


def facts(club):
    found = {key: value for key, value in documents_of(club.service).items() if not key[0].derived}
    return {key: value for key, value in found.items() if key[0] is not kinds.RECEIPTS}


def outcome(answer):
    return answer.status_code, answer.location, answer.headers.get("Set-Cookie"), words(answer.text)


def test_no_form_is_forgotten():
    paths = [
        full_path(path.partition("?")[0])
        for path in [*(c.path for c in FORMS), *ENDING_THE_CLUB, *COOKIE_ONLY]
    ]
    for route in PAGES:
        if route.method == "POST":
            pattern = re.sub(r"\{\w+\}", "[^/]+", route.path)
            assert any(re.fullmatch(pattern, path) for path in paths), f"add {route.path} to FORMS"
            assert "form" in route.wants


@every_form
def test_sent_twice_it_acts_once_and_shows_the_same(club, case):
    send, before = drawn(club, case), facts(club)
    first = send()
    assert first.status_code in (200, 303), words(first.text)
    after = facts(club)
    assert after != before
    assert outcome(send()) == outcome(first)
    assert facts(club) == after


@every_form
def test_sent_from_a_stale_page_it_leaves_what_others_changed(club, case):
    send = drawn(club, case)
    changes = {
        "": {"min_evenings": 7},
        f"/players/{club.ids['Ann']}": {"status": "sub"},
        E: {"title": "Pi night", "pot_cents": 4200},
    }
    for path, change in changes.items():
        ok(club.call("PATCH", path, change))
    ok(club.put("/seasons/spring", SEASON | {"name": "Springtime"}, etag="*"))
    club.card("Fay", 2, 4)
    changes |= {"/seasons/spring": {"name": "Springtime"}, f"{E}/cards/{club.ids['Fay']}": {"wins": 2}}
    before = facts(club)
    answer = send()
    assert answer.status_code in (200, 303), words(answer.text)
    assert facts(club) != before
    for path, change in changes.items():
        assert change.items() <= ok(club.get(path)).items()
