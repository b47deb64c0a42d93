"""A club's life through the gateway of a stack that the deploy command made on ministack."""

import io
import json
import re
import struct
import zipfile
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
import vobject

from tests.support import night
from tests.support.aws import eventually
from tests.support.service import NAMES, OPERATOR, ok, refused, words
from tests.support.sheets import workbook

XLSX = {"Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
JSON = {"Content-Type": "application/json"}
CARDS = [
    ["date", "player", "wins", "losses", "buncos"],
    ["2026-02-14", "Renée", 15, 9, 3],
    ["2026-02-14", "Zoë", 9, 15, 2],
]
IMPORTED = {"Renée": 15, "Zoë": 9}


@pytest.fixture(scope="module")
def gateway(deploy):
    return deploy("fresh")


def physical_id(aws, stack, name):
    found = aws("cloudformation").describe_stack_resource(StackName=stack, LogicalResourceId=name)
    return found["StackResourceDetail"]["PhysicalResourceId"]


def play_a_night(club):
    """Six rounds at three tables, which side a always wins. Returns each player's wins."""
    club.evening(came=NAMES)
    wins = Counter(dict.fromkeys(NAMES, 0))
    for round in range(1, 7):
        for table, names in enumerate(night.seating(club, round=round), 1):
            club.record(names, round=round, table=table)
            wins.update(names[:2])
    return dict(wins)


def import_cards(club):
    answer = club.post("/imports", workbook(Cards=CARDS), headers=XLSX)
    assert answer.status_code in (200, 201), answer.text


def standings_reach(club, wins, period="2026-03"):
    eventually(lambda: club.totals(period=period) == wins, 60)


def reply_and_read_the_feed(club):
    soon = datetime.now(UTC).date() + timedelta(days=10)
    club.evening("next", soon.isoformat(), time="19:00", seats=12, place="Renée's porch")
    ann = club.ids["Ann"]
    key = ok(club.post("/keys", {"kind": "member", "player": ann}), 201)["key"]
    ok(club.put(f"/evenings/next/replies/{ann}", {"answer": "out"}, key=key))
    replies = ok(club.get("/evenings/next/replies"))
    assert replies["out"] == [ann]
    address = ok(club.get("/me", key=key))["calendar_url"]
    eventually(lambda: b"porch" in club.service.follow(address).data, 60)  # the stream lists the night
    feed = club.service.follow(address)
    assert (feed.status_code, feed.mimetype) == (200, "text/calendar")
    events = vobject.readOne(feed.data.decode()).vevent_list
    assert "Renée's porch" in [event.getChildValue("location") for event in events]


def back_up_delete_and_restore(club):
    backup = club.get("/backup")
    assert backup.status_code == 200
    ok(club.call("DELETE", f"?confirm={club.id}"))
    assert club.get("").status_code in (401, 404)
    ok(club.service.call("POST", "/v1/restores", backup.data, OPERATOR, headers=JSON), 201)


def test_the_stream_builds_the_standings_of_a_night(gateway):
    club = gateway.new_club("night")
    wins = play_a_night(club)
    ok(club.post("/evenings/march/close"))
    standings_reach(club, wins)
    standings_reach(club, wins, "2026")


def test_a_member_replies_and_her_calendar_needs_no_header(gateway):
    reply_and_read_the_feed(gateway.new_club("replies"))


def test_a_link_signs_a_browser_in_under_the_stage(gateway):
    club = gateway.new_club("pages")
    home = gateway.sign_in(f"{gateway.stage}/clubs/pages?key={club.key}")()
    assert "Maple Street" in words(home.text)
    styles = gateway.follow(re.search(r'href="([^"]+\.css[^"]*)"', home.text)[1])
    assert (styles.status_code, styles.mimetype) == (200, "text/css")
    refused(club.get("", key=None), 401)


def test_workbooks_and_the_picture_pass_the_gateway_whole(gateway):
    club = gateway.new_club("sheets", names=[])
    import_cards(club)
    standings_reach(club, IMPORTED, "2026-02")
    with zipfile.ZipFile(io.BytesIO(club.get("/exports/2026-02/league.xlsx").data)) as book:
        assert book.testzip() is None
    picture = club.page("/standings/2026-02/picture.png")
    assert (picture.mimetype, picture.data[:4]) == ("image/png", b"\x89PNG")
    assert struct.unpack(">I", picture.data[16:20]) == (1080,)


def test_a_deleted_club_comes_back_from_its_backup(gateway):
    club = gateway.new_club("restored")
    wins = play_a_night(club)
    standings_reach(club, wins)
    back_up_delete_and_restore(club)
    standings_reach(club, wins)


def test_the_deployed_healer_runs(gateway, aws):
    unused = dict.fromkeys(["version", "account", "region", "detail-type", "source", "time", "id"], "")
    tick = json.dumps(unused | {"detail": {}, "resources": []})
    answer = aws("lambda").invoke(FunctionName=physical_id(aws, "fresh", "Heal"), Payload=tick)
    assert "FunctionError" not in answer, answer["Payload"].read()


def test_data_and_links_hold_when_the_released_stack_is_upgraded(deploy, released, aws):
    old = deploy("upgraded", released)
    club = old.new_club()
    wins = play_a_night(club)
    import_cards(club)
    standings_reach(club, wins)
    standings_reach(club, IMPORTED, "2026-02")
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]
    links = [f"{old.stage}/clubs/maple?key={key}" for key in (club.key, viewer)]
    browsers = [old.sign_in(link) for link in links]
    scorer = ok(club.post("/evenings/march/keys", {}), 201)["key"]
    results = club.get("/exports/2026/results.csv").data
    assert results.count(b"2026-03-14") == 18
    table = physical_id(aws, "upgraded", "Table")
    assert physical_id(aws, "upgraded", "RestAPI") == old.api_id

    new = deploy("upgraded")

    # ministack gives an API with new routes a new host name, where AWS is documented to update it in place.
    # So the old links and cookies are tried by their paths, on the new host.
    assert new.stage == old.stage
    assert physical_id(aws, "upgraded", "RestAPI") == new.api_id
    assert physical_id(aws, "upgraded", "Table") == table
    old.host = new.host
    stages = aws("apigateway").get_stages(restApiId=new.api_id)["item"]
    assert [stage["stageName"] for stage in stages] == ["live"]
    assert ok(club.get("/me"))["role"] == "organiser"
    assert club.get("/exports/2026/results.csv").data == results
    standings_reach(club, wins)
    standings_reach(club, IMPORTED, "2026-02")
    for load in [*browsers, *map(new.sign_in, links)]:
        page = load()
        assert (page.status_code, "Maple Street" in words(page.text)) == (200, True)
    names = night.seating(club, game=2)[0]
    ok(club.put("/evenings/march/games/2/rounds/1/tables/1", club.result(names), key=scorer), 201)
    for name in names[:2]:
        wins[name] += 1
    standings_reach(club, wins)
    reply_and_read_the_feed(club)
    back_up_delete_and_restore(club)
    standings_reach(club, wins)
