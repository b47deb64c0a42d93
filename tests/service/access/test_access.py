"""Every route and page against every kind of key."""

import logging
import re

from chalicelib import logs
from chalicelib.club.keys import find_key
from tests.support.service import OPERATOR, ok, refused

MEMBERS = {"organiser", "member", "personal"}
READERS = MEMBERS | {"viewer"}
HOSTS = {"organiser", "host"}
SCORERS = HOSTS | {"scorer"}
# Written out by hand, so that a route's own declaration is not its test. The first match counts.
WHO_MAY = [
    (r"GET /(v1/health|v1/openapi.json|docs.*|tv|assets/.*|)", None),
    (r"POST /v1/clubs|\w+ /start", {"operator", "invitation"}),
    (r"\w+ /(site|v1/(clubs|restores|site.*|invitations.*|clubs/{club}/organiser-key))", {"operator"}),
    (r"\w+ .*/{evening}/(door|tickets).*", HOSTS),
    (r"\w+ .*/my-card", MEMBERS | HOSTS),
    (r"PUT /v1/.*/cards/{player}", MEMBERS | SCORERS),
    (r"GET .*/new-fundraiser", {"organiser"}),
    (r"\w+ .*/{club}/(ledger|books|dues).*", {"organiser"}),
    (r"\w+ .*/{evening}/paid.*", HOSTS),
    (r"GET .*/(schedule|new-schedule)", {"organiser"}),
    (r"\w+ /v1/.*/hosting/.*", {"organiser", "member", "personal"}),
    (r"GET /clubs/{club}/nights", READERS),
    (r"POST /clubs/{club}/nights|GET .*/(access|setup/.*)", {"organiser"}),
    (r"GET .*/people", MEMBERS),
    (r"\w+ /clubs/{club}/(name|nights.*)|POST /clubs/{club}", MEMBERS),
    (r"GET /v1/.*/me", READERS | SCORERS | {"another night's scorer", "another night's host"}),
    (r"\w+ .*/{evening}/(keys.*|table-codes|tv-code|players|walk-ins|attendance/.*|close|reopen)", HOSTS),
    (r"(PUT|PATCH|POST) .*/{evening}|POST .*/{evening}/(prizes|draws)", HOSTS),
    (
        r"GET .*/(keys|backup|links|data|roster|settings|import|new-evening|edit|deleted-evenings)",
        {"organiser"},
    ),
    (r"GET .*/{evening}/(contacts|calendar.ics)", MEMBERS | HOSTS),
    (r"GET .*/contacts?", MEMBERS),
    (r"GET .*/calendar.ics", {"feed"}),
    (r"GET .*/(spellings|since-merge|ties|leave|erase|scores.xlsx|schedule/seats)", {"organiser"}),
    (r"\w+ .*/(replies|replies/{player}|reply-log)", MEMBERS | HOSTS),
    (r"GET .*/reminder", HOSTS),
    (r"GET .*/imports", {"organiser"}),
    (r"GET /clubs/{club}/seasons", {"organiser"}),
    (r"GET .*/(history|score|print)|GET /clubs/.*/(cards|{table}|saved)", SCORERS),
    (r"GET .*/{evening}.*", READERS | SCORERS),
    (r"GET .*", READERS),
    (r"\w+ .*/{evening}/final.*", HOSTS),
    (r"\w+ .*/(timer|on-paper|reseat|given-up|seats/{player})", HOSTS),
    (r"\w+ .*/{evening}/(games|cards|traveller).*", SCORERS),
    (r".*", {"organiser"}),
]


def every_route(service):
    routes = service.application.app.routes
    return [(method, path) for path in routes for method in routes[path] if method not in ("HEAD", "OPTIONS")]


def test_every_route_against_every_key(laptop):
    service = laptop
    club, other = service.new_club(), service.new_club("other")
    for each in (club, other):
        each.evening()
    club.evening("april", "2026-04-11")
    member = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    keys = {
        "nobody": None,
        "a wrong key": "0" * 40,
        "operator": OPERATOR,
        "invitation": ok(service.call("POST", "/v1/invitations", key=OPERATOR), 201)["key"],
        "viewer": ok(club.post("/keys", {"kind": "viewer"}), 201)["key"],
        "scorer": ok(club.post("/evenings/march/keys"), 201)["key"],
        "another night's scorer": ok(club.post("/evenings/april/keys"), 201)["key"],
        "host": ok(club.post("/evenings/march/keys", {"kind": "host"}), 201)["key"],
        "another night's host": ok(club.post("/evenings/april/keys", {"kind": "host"}), 201)["key"],
        "member": member,
        "personal": ok(club.post("/keys", {"kind": "member", "player": club.ids["Ann"]}), 201)["key"],
        "feed": find_key(member, service.context().club.keys).feed_key,
        "another club's member": ok(other.post("/keys", {"kind": "member"}), 201)["key"],
        "another club's organiser": other.key,
        "another club's viewer": ok(other.post("/keys", {"kind": "viewer"}), 201)["key"],
        "another club's scorer": ok(other.post("/evenings/march/keys"), 201)["key"],
        "organiser": club.key,
    }
    parts = {
        "club": "maple",
        "evening": "march",
        "period": "2026",
        "step": "money",
        "season": "s",
        "key_id": "k",
        "import_id": "i",
        "entry": "e",
        "subject": "evenings",
        "invitation": "i",
        "version": "old",
        "file": "site.css",
    }
    parts |= {"game": 1, "round": 1, "table": 1}
    for method, path in every_route(service):
        allowed = next(who for pattern, who in WHO_MAY if re.fullmatch(pattern, f"{method} {path}"))
        # Erasing or deleting Ann would end her own key.
        ends_her = path.endswith("/erase") or (method == "DELETE" and path.endswith("/players/{player}"))
        address = path.format(**parts | {"player": club.ids["Lou" if ends_her else "Ann"]})
        for holder, key in keys.items():
            answer = service.call(method, address, None if method == "GET" else {}, key)
            # A page's form has no token here; being told so means that the key was let in.
            let_in = answer.status_code not in (401, 403) or "form did not come" in answer.text
            assert let_in == (allowed is None or holder in allowed), (method, path, holder)
            assert answer.status_code < 500, (method, path, holder)
            if path.endswith("/organiser-key") and holder == "operator":
                keys["organiser"] = club.key = answer.json["key"]
        ok(club.post("/evenings/march/reopen"))


def test_a_public_club_is_read_without_a_key_but_not_written(service):
    club = service.new_club(public=True)
    ok(club.get("/standings/2026", key=None))
    refused(club.get("/keys", key=None), 401)
    refused(club.put("/evenings/march", {}, key=None), 401)


def test_an_erased_player_is_not_given_an_initial(laptop):
    club = laptop.new_club(names=["Ann Lindqvist"], public=True, initials_in_public=True)
    club.evening()
    club.card("Ann Lindqvist", 3, 3)
    ok(club.post(f"/players/{club.ids['Ann Lindqvist']}/erase"))
    laptop.settle()
    assert [her["name"] for her in ok(club.get("/standings/2026", key=None))["players"]] == [
        "Former player 1"
    ]


def test_the_public_can_be_shown_initials_only(service):
    club = service.new_club(names=["Ann Lindqvist", "Ann Lindgren"], public=True, initials_in_public=True)
    club.evening(came=["Ann Lindqvist", "Ann Lindgren"])
    club.record(["Ann Lindqvist", "ghost", "Ann Lindgren", "ghost"])
    club.card("Ann Lindgren", 3, 3)
    parts = {"club": "maple", "evening": "march", "period": "2026-03", "player": club.ids["Ann Lindgren"]}
    parts |= {
        "game": 1,
        "round": 1,
        "table": 1,
        "season": "s",
        "step": "money",
        "subject": "evenings",
        "version": "old",
        "file": "site.css",
    }
    service.settle()
    seen = b"".join(
        service.call("GET", path.format(**parts)).data
        for method, path in every_route(service)
        if method == "GET"
    )
    assert b"Ann L. (2)" in seen
    assert b"Lind" not in seen
    assert "Ann Lindqvist" in club.totals()


def test_a_revoked_key_stops_working(club):
    club.evening()
    for path, body in [("/keys", {"kind": "viewer"}), ("/evenings/march/keys", {})]:
        issued = ok(club.post(path, body), 201)
        ok(club.get("/evenings/march", key=issued["key"]))
        ok(club.call("DELETE", f"{path}/{issued['id']}"))
        refused(club.get("/evenings/march", key=issued["key"]), 401, "revoked")


def test_the_last_organiser_key_stays_until_the_operator_replaces_it(club):
    (own,) = ok(club.get("/keys"))["keys"]
    refused(club.call("DELETE", f"/keys/{own['id']}"), 409, "last organiser key")
    replacement = ok(club.post("/organiser-key", key=OPERATOR), 201)["key"]
    refused(club.get(""), 401)
    ok(club.get("", key=replacement))


def test_logs_hold_the_request_id_but_no_key_or_name(club, service, caplog, monkeypatch):
    def broken(*_):
        raise RuntimeError(f"Ann {club.key}")

    monkeypatch.setattr(logs.logger, "propagate", True)
    with caplog.at_level(logging.INFO, "bunco"):
        service.call("GET", f"/clubs/maple?key={club.key}")
        monkeypatch.setattr(service.backend.store, "put", broken)
        problem = refused(club.post("/players", {"players": [{"name": "Annabel"}]}), 500)
    assert problem["request_id"] in caplog.text
    assert "RuntimeError" in caplog.text
    assert not re.search(f"Ann|{club.key}", caplog.text + str(problem))
