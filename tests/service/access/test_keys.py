import gzip
from dataclasses import replace

import pytest

from chalicelib.service.access import keys
from chalicelib.service.access.admission import identify
from chalicelib.service.context import NOBODY
from tests.support.service import OPERATOR, ok, refused


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening()
    return club


def context_of(club):
    context = club.service.runtime.context(club.id, NOBODY)
    return replace(context, caller=identify(context, club.key, None, None))


def helper_with_links(club):
    bea = ok(club.post("/keys", {"kind": "organiser", "label": "Bea"}), 201)
    made = {
        kind: ok(club.post("/keys", {"kind": kind}, key=bea["key"]), 201) for kind in ("viewer", "organiser")
    }
    return bea, made | {"scorer": ok(club.post("/evenings/march/keys", key=bea["key"]), 201)}


def working(club, made):
    return {
        kind for kind, one in made.items() if club.get("/evenings/march", key=one["key"]).status_code == 200
    }


def test_every_organiser_reads_a_shared_key_and_its_maker(club):
    bea, made = helper_with_links(club)
    club.key = ok(club.post("/organiser-key", key=OPERATOR), 201)["key"]
    listed = ok(club.get("/keys"))["keys"] + ok(club.get("/evenings/march/keys"))["keys"]
    shown = {each["kind"]: each for each in listed}
    assert shown["organiser"]["key"] is None
    for kind in ("viewer", "scorer"):
        assert shown[kind]["key"] == made[kind]["key"]
        assert shown[kind]["made_by"] == {"id": bea["id"], "label": "Bea"}


def test_one_list_has_the_keys_of_the_club_and_of_its_evenings(club):
    _, made = helper_with_links(club)
    links = {link["id"]: link for link in ok(club.get("/links"))["links"]}
    assert len(links) == 5
    assert links[made["scorer"]["id"]]["evening"] == "march"


def test_a_backup_holds_no_organiser_key(club):
    bea, made = helper_with_links(club)
    saved = gzip.decompress(club.get("/backup").data).decode()
    assert made["viewer"]["key"] in saved
    assert not any(key in saved for key in (club.key, bea["key"], made["organiser"]["key"], OPERATOR))


def test_rotating_an_organiser_key_keeps_its_links_and_lists_them(club):
    bea, made = helper_with_links(club)
    answer = ok(club.call("DELETE", f"/keys/{bea['id']}?with_links=false"))
    assert {link["id"] for link in answer["links"]} == {one["id"] for one in made.values()}
    assert answer["revoked_links"] == []
    assert working(club, made | {"bea": bea}) == {"viewer", "scorer", "organiser"}


def test_an_organisers_links_can_go_with_her_but_nobody_elses_do(club):
    bea, made = helper_with_links(club)
    mine = ok(club.post("/evenings/march/keys"), 201)
    answer = ok(club.call("DELETE", f"/keys/{bea['id']}?with_links=true"))
    assert set(answer["revoked_links"]) == {made["viewer"]["id"], made["scorer"]["id"]}
    assert working(club, made | {"bea": bea, "mine": mine}) == {"organiser", "mine"}


def test_a_refused_revocation_takes_no_link_along(club):
    scorer = ok(club.post("/evenings/march/keys"), 201)
    refused(club.call("DELETE", f"/keys/{scorer['made_by']['id']}?with_links=true"), 409)
    assert working(club, {"scorer": scorer}) == {"scorer"}


@pytest.mark.parametrize("kind", ["viewer", "organiser"])
def test_a_repeated_request_makes_one_key_and_never_revives_a_revoked_one(club, kind):
    def issue():
        return keys.issue_key(context_of(club), keys.NewKey(kind=kind), "request")

    first = issue()
    assert issue() == first
    assert len(ok(club.get("/keys"))["keys"]) == 2
    ok(club.call("DELETE", f"/keys/{first.id}"))
    ok(club.get("", key=issue().key))
    refused(club.get("", key=first.key), 401)


def test_a_restore_lists_the_links_that_it_brings_back(club):
    _, made = helper_with_links(club)
    backup = club.get("/backup").data
    ok(club.call("DELETE", f"/keys/{made['viewer']['id']}"))
    ok(club.call("DELETE", "?confirm=maple"))
    links = ok(club.service.call("POST", "/v1/restores", backup, OPERATOR), 201)["links"]
    assert {link["id"] for link in links} > {one["id"] for one in made.values()}
