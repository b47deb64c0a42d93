"""Member, personal, feed and host keys, and handing a club on."""

import html
import re

import pytest

from chalicelib.club.keys import find_key
from chalicelib.service.access.admission import identify
from chalicelib.service.access.links import records_for
from chalicelib.store import kinds
from tests.support.service import NAMES, OPERATOR, ok, refused, table_path, words

E = "/evenings/march"


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    return club


def issue(club, path="/keys", by=None, **body):
    return ok(club.post(path, body, key=by or club.key), 201)


def press(club, path, button, key=None, **edits):
    return club.form(path, button, key=key).fill(edits).press(button)


def personal(club, name):
    return issue(club, kind="member", player=club.ids[name])


def test_a_personal_key_leaves_the_club_document_alone_and_comes_back_from_a_backup(club):
    before = club.service.context().club
    hers = personal(club, "Kit")
    assert club.service.context().club == before
    assert hers["key"] in [each["key"] for each in ok(club.get("/keys"))["keys"]]
    ok(club.service.call("POST", "/v1/restores?id=copy", club.get("/backup").data, OPERATOR), 201)
    ok(club.service.call("GET", "/v1/clubs/copy", key=hers["key"]))


@pytest.mark.parametrize(
    ("method", "path"),
    [("DELETE", "/keys/{key}"), ("DELETE", "/players/{kit}"), ("POST", "/players/{kit}/erase")],
)
def test_a_personal_key_and_its_feed_end_when_revoked_deleted_or_erased(club, method, path):
    hers, other = personal(club, "Kit"), personal(club, "Lou")
    feed = find_key(hers["key"], records_for(club.service.context(), hers["key"])).feed_key
    assert identify(club.service.context(), feed, None, None).role == "feed"
    ok(club.call(method, path.format(key=hers["id"], kit=club.ids["Kit"])))
    refused(club.get("", key=hers["key"]), 401)
    context = club.service.context()
    assert identify(context, feed, None, None) is None
    assert hers["key"] not in str(
        [d.model_dump() for d in context.docs.each(kinds.PERSONAL_KEYS.all(context.generation)).values()]
    )
    ok(club.get("", key=other["key"]))


def test_me_says_who_a_key_is(club):
    keys = [
        (club.key, "organiser", None, None),
        (issue(club, kind="member")["key"], "member", None, None),
        (personal(club, "Ann")["key"], "member", club.ids["Ann"], None),
        (issue(club, kind="viewer")["key"], "viewer", None, None),
        (issue(club, E + "/keys", kind="host")["key"], "host", None, "march"),
        (issue(club, E + "/keys")["key"], "scorer", None, "march"),
    ]
    for key, role, player, evening in keys:
        me = ok(club.get("/me", key=key))
        assert (me.pop("calendar_url") is not None) == (role in ("organiser", "member"))
        assert me == {"role": role, "player": player, "evening": evening}


def test_only_a_member_key_can_be_personal_and_only_for_someone_on_the_roster(club):
    refused(club.post("/keys", {"kind": "viewer", "player": club.ids["Ann"]}), 422, "member key")
    for player in ("nobody", "ghost"):
        assert club.post("/keys", {"kind": "member", "player": player}).status_code in (404, 422)


def test_a_hostess_runs_her_night_through_the_api(club):
    hers = {"key": issue(club, E + "/keys", kind="host")["key"]}
    assert ok(club.post(E + "/walk-ins", {"name": "Mia"}, **hers))["here"]
    read = club.get(E, **hers)
    ok(club.put(E, read.json | {"pot_cents": 500}, etag=read.headers["ETag"], **hers))
    scorer = issue(club, E + "/keys", by=hers["key"])
    assert [each["id"] for each in ok(club.get(E + "/keys", **hers))["keys"]] == [scorer["id"]]
    assert ok(club.post(E + "/close", **hers))["pot_cents"] == 500
    ok(club.put(table_path(), club.result(), **hers), 201)
    refused(club.post(E + "/keys", {"kind": "host"}, **hers), 403)


def test_a_hostess_cannot_change_what_is_the_organisers(club):
    key, before = issue(club, E + "/keys", kind="host")["key"], ok(club.get(E))
    edits = {
        "date": "2026-03-15",
        "in_standings": False,
        "host": club.ids["Ann"],
        "rules": {"timed_rounds": True},
    }
    for field, value in edits.items():
        refused(club.call("PATCH", E, {field: value}, key=key), 403, field)
    token = re.search(r'name="token" value="(\w+)"', club.page(E, key=key).text)[1]
    for action in ("delete", "rules", "host-link", "revoke-host-link", ""):
        data = {"token": token, "drawing": "a" * 32, "action": action, "date": "2026-03-15"}
        answer = club.service.call("POST", "/clubs/maple" + E, key=key, data=data)
        assert (answer.status_code, "Ask the organiser" in answer.text) == (403, True)
    assert ok(club.get(E)) == before


def test_a_hostess_runs_her_night_from_the_link_on_the_evenings_page(club):
    press(club, E, "Make the hostess’s link")
    key = re.search(r'id="host-link".*?key=(\w+)', club.page(E).text)[1]
    press(club, E, "Save who is here", key=key, names="Mia")
    press(club, E, "Make a scorer link", key=key)
    press(club, E, "Yes, turn it off", key=key)
    page = club.page(E, key=key).text
    assert "Mia" in page
    assert "Delete this night" not in page
    for address in set(re.findall(r'href="(/clubs/[^"#]*)', page)):
        assert club.service.call("GET", html.unescape(address), key=key).status_code == 200, address


def test_revoking_an_organiser_reaches_deleted_evenings_and_personal_keys(club):
    helper = issue(club, kind="organiser")
    host = issue(club, E + "/keys", by=helper["key"], kind="host")
    scorer = issue(club, E + "/keys", by=host["key"])
    hers = issue(club, by=helper["key"], kind="member", player=club.ids["Ann"])
    ok(club.call("DELETE", E, etag="*"))
    ok(club.call("DELETE", f"/keys/{helper['id']}?with_links=true"))
    ok(club.post(E + "/bring-back"))
    for issued in (host, scorer, hers):
        refused(club.get(E, key=issued["key"]), 401)


def test_the_old_link_ends_when_the_successor_takes_over_and_members_notice_nothing(club):
    member = issue(club, kind="member")["key"]
    shown = press(club, "/access", "Hand the club on", successor="Bea")
    new = re.search(r'id="issued".*?key=(\w+)', shown.text)[1]
    assert "handed to you" in words(club.page("/links", key=new).text)
    refused(club.post("/take-over"), 409, "not handed")
    assert press(club, "/links", "Take over the club", key=new).status_code == 303
    refused(club.get(""), 401)
    ok(club.get("", key=member))
    assert ok(club.post("/take-over", key=new)) == {"ended": None}


def test_she_can_end_her_own_link_once_she_has_named_a_successor(club):
    member, new = issue(club, kind="member")["key"], issue(club, "/successor")["key"]
    assert press(club, "/access", "Yes, end my link").location == "/"
    refused(club.get(""), 401)
    for key in (member, new):
        ok(club.get("", key=key))


def test_the_links_page_says_that_a_laptop_is_reached_only_on_its_wifi(club):
    assert "only on its Wi-Fi" in club.page("/links", base_url="http://192.168.1.5:8000").text
    assert "Wi-Fi" not in club.page("/links", base_url="https://bunco.example.org").text
