"""Someone joins, becomes a sub, is merged, leaves or is erased, and the past stays as it was."""

import gzip
import re
import zlib
from contextlib import suppress

import pytest
from werkzeug.test import Client

from chalicelib.service.access.keys import NewKey, issue_key
from chalicelib.service.backups.backup import read_backup
from chalicelib.service.backups.restore import replace_club
from chalicelib.store.safety_copies import keep_safety_copy, replaced_folder
from tests.support.changes import (
    FEB,
    JAN,
    MAY,
    MEMBERS,
    TUESDAYS,
    feed,
    key_of,
    nights,
    patch,
    planned_club,
    player,
    replies,
    say,
    works,
)
from tests.support.service import ok, refused, words


@pytest.fixture
def club(laptop):
    return planned_club(laptop, subs_on_boards=False)


@pytest.mark.parametrize("how", ["retire", "erase"])
def test_her_dates_open_up_and_her_links_end(club, how):
    patch(club, JAN, place="12 Elm St", note="Gate code 4411")
    patch(club, player(club, "Hope") + "/contact", address="12 Elm St")
    links = [key_of(club, kind="member", player=club.ids["Hope"]), key_of(club, JAN, kind="host")]
    ties = ok(club.get(player(club, "Hope") + "/ties"))
    assert [tie["date"] for tie in ties["hosting"]] == ["2030-01-08", "2030-05-14"]
    assert (len(ties["seats"]), len(ties["links"])) == (5, 2)
    if how == "retire":
        patch(club, "Hope", retired=True)
    else:
        ok(club.post(player(club, "Hope") + "/erase"))
    assert nights(club, "host")[::4] == [None, None]
    assert not any(works(club, key) for key in links)
    for text in (feed(club).serialize(), club.page().text, club.page("/nights").text):
        assert [each for each in ("Elm", "Gate code", "Hope", "Former") if each in text] == []
    refused(club.call("PATCH", JAN, {"host": club.ids["Hope"]}), 422, "cannot host")
    refused(club.post("/schedule", TUESDAYS | {"hosts": [club.ids["Hope"]]}), 422, "cannot host")


def test_the_page_shows_what_hangs_on_her_and_a_sub_takes_her_place(club):
    ok(club.put("/dues/2030", {"cents": 2000}))
    ok(say(club, "Lou", "in"))
    ok(say(club, "Hope", "in"))
    path = player(club, "Hope")
    asked = club.follow(club.form(path + "/edit", "Save").fill({"status": "retired"}).press("Save"))
    assert "She hosts on January 8, 2030 ; May 14, 2030" in words(asked.text)
    assert "She owes $20" in words(asked.text)
    assert not ok(club.get(path))["retired"]
    form = club.form(path + "/leave", "Retire Hope Pruitt").fill({"replaced_by": club.ids["Kit"]})
    form.press("Retire Hope Pruitt")
    assert club.names(nights(club, "host")[::4]) == ["Kit", "Kit"]
    assert (replies(club, "holding"), replies(club, "waiting")) == (["Ann", "Bea", "Cleo", "Kit"], ["Lou"])


def test_a_seat_that_she_had_given_away_stays_given(club):
    ok(say(club, "Bea", "out", "Lou"))
    patch(club, "Bea", retired=True, replaced_by=club.ids["Kit"])
    assert (replies(club, "in"), replies(club, "holding")) == (["Lou"], ["Ann", "Cleo", "Hope"])
    assert "Kit" in replies(club, "holding", FEB)


def test_a_night_that_is_taken_as_she_leaves_opens_too(club, laptop):
    patch(club, FEB, host=None)
    taking = lambda: ok(club.put(f"{FEB}/hosting/{club.ids['Hope']}", {"place": "12 Elm St"}))  # noqa: E731
    laptop.just_before_the_next_write(taking)
    ok(club.post(player(club, "Hope") + "/erase"))
    assert [ok(club.get(FEB))[field] for field in ("host", "place")] == [None, None]


@pytest.fixture
def champion(club):
    """Ann has won last year."""
    club.evening("last", "2029-06-12")
    club.card("Ann", 15, 9, evening="last")
    club.card("Bea", 9, 15, evening="last")
    return lambda: club.standings("2029")["boards"]["most_wins"][0]["name"]


def test_a_champion_who_becomes_a_sub_keeps_her_season_unless_she_always_was(club, champion):
    patch(club, "Ann", sub=True)
    assert champion() == "Ann"
    patch(club, "Ann", sub=True, since="2029-01-01")
    assert champion() == "Bea"


@pytest.mark.parametrize(("since", "winner"), [("today", "Ann"), ("always", "Bea")])
def test_the_page_asks_since_when(club, champion, since, winner):
    path = player(club, "Ann") + "/edit"
    asked = club.form(path, "Save").fill({"status": "sub"}).press("Save")
    assert not ok(club.get(player(club, "Ann")))["sub"]
    assert club.form(path, "Save", asked).fill({"since": since}).press("Save").status_code == 303
    assert champion() == winner


def test_a_merge_keeps_her_a_member_and_active_and_its_undo_takes_that_back(club, champion):
    patch(club, "Kit", retired=True)
    ok(club.post(player(club, "Ann") + "/merge", {"into": club.ids["Kit"]}))
    assert (champion(), ok(club.get(player(club, "Kit")))["status"]) == ("Kit", "member")
    ok(club.call("DELETE", player(club, "Ann") + "/merge"))
    assert (champion(), ok(club.get(player(club, "Kit")))["status"]) == ("Ann", "retired")


def test_one_member_too_many_is_asked_about(club):
    ok(say(club, "Kit", "in"))
    added = ok(club.post("/players", {"players": [{"name": "Mia"}]}))
    assert "No seat is kept on January 8, 2030 for Ann, Bea, Cleo, Kit, Mia." in added["warnings"]
    assert (replies(club, "holding"), replies(club, "waiting")) == (["Hope"], ["Kit"])
    assert "Make it 8 seats" in club.page("/roster").text
    saved = club.follow(club.form("/nights", "Make it 8 seats").press("Make it 8 seats"))
    assert (nights(club, "seats"), replies(club, "in")) == ([8] * 5, ["Kit"])
    club.form("/nights", "Undo", saved).press("Undo")
    assert nights(club, "seats") == [4] * 5


def test_erasing_a_spelling_leaves_the_person_her_details_and_link(club):
    patch(club, player(club, "Kit") + "/contact", phone="555 010 7788")
    link = key_of(club, kind="member", player=club.ids["Kit"])
    ok(club.post(player(club, "Kit") + "/merge", {"into": club.ids["Lou"]}))
    ok(club.post(player(club, "Kit") + "/erase"))
    assert ok(club.get(player(club, "Lou") + "/contact"))["phone"] == "555 010 7788"
    assert works(club, link)


def test_undoing_a_merge_moves_her_tick_reply_and_money_with_her_card(club):
    ann, kit = club.ids["Ann"], club.ids["Kit"]
    ok(club.post(player(club, "Kit") + "/merge", {"into": ann}))
    ok(say(club, "Ann", "in"))
    patch(club, JAN, players=[ann, club.ids["Bea"]], rules={"buy_in_cents": 500})
    ok(club.put(f"{JAN}/paid/{ann}", {"paid": True}))
    club.card("Ann", 3, 3, evening="2030-01-08")
    ok(club.call("DELETE", player(club, "Kit") + "/merge?hers=2030-01-08"))
    assert (ok(club.get(JAN))["players"][0], replies(club, "in")) == (kit, ["Kit"])
    paid = club.get(JAN + "/paid").text
    assert (kit in paid, ann in paid) == (True, False)


def test_a_walk_in_who_was_unticked_before_any_roll_can_be_deleted(club):
    patch(club, JAN, players=[club.ids["Ann"], club.ids["Kit"]])
    patch(club, JAN, players=[club.ids["Ann"]])
    ok(club.call("DELETE", player(club, "Kit")))
    assert club.ids["Kit"].encode() not in gzip.decompress(club.get("/backup").data)


def everything_in(folder):
    """Raw, and also as each document that can still be unpacked from any place in any file."""
    found = []
    for file in filter(lambda each: each.is_file(), folder.rglob("*")):
        raw = file.read_bytes()
        found.append(gzip.decompress(raw) if file.suffix == ".bunco" else raw)
        for start in re.finditer(b"\x78\x9c", raw):
            with suppress(zlib.error):
                found.append(zlib.decompressobj().decompress(raw[start.start() :]))
    return b"".join(found)


def test_erasing_leaves_nothing_in_the_running_file_or_our_copies(club, laptop):
    data = laptop.backend.store.path
    club.evening("last", "2029-06-12", host=club.ids["Hope"], place="12 Elm St")
    patch(club, player(club, "Hope") + "/contact", address="12 Elm St", phone="555 010 7788")
    helper = key_of(club, kind="organiser", label="Hope’s phone")
    ok(
        club.put(
            "/evenings/last/cards/" + club.ids["Ann"], {"wins": 1, "losses": 1, "buncos": 0}, key=helper
        ),
        201,
    )
    laptop.settle()
    keep_safety_copy(data, "before-format-3")
    replaced_folder(data.parent, "maple").mkdir(parents=True)
    (replaced_folder(data.parent, "maple") / "old.bunco").write_bytes(club.get("/backup").data)
    hers = [b"Hope", b"Pruitt", b"Elm St", b"010 7788"]
    assert all(each in everything_in(data.parent) for each in hers)
    ok(club.post(player(club, "Hope") + "/erase"))
    laptop.settle()
    assert [each for each in hers if each in everything_in(data.parent)] == []
    assert read_backup((replaced_folder(data.parent, "maple") / "old.bunco").read_bytes()).id == "maple"


def test_the_page_lists_words_that_name_her(club):
    patch(club, FEB, title="Hope’s birthday", note="Ann drives")
    page = words(club.page(player(club, "Hope") + "/erase").text)
    assert ("Hope’s birthday" in page, "Ann drives" in page) == (True, False)
    (mention,) = ok(club.get(player(club, "Hope") + "/erase"))["mentions"]
    assert mention["text"] == "Hope’s birthday"


def test_a_replacing_restore_brings_back_neither_a_revoked_link_nor_someone_erased(club, laptop):
    patch(club, JAN, place="12 Elm St")
    leaked = ok(club.post("/keys", {"kind": "viewer"}), 201)
    backup = read_backup(club.get("/backup").data)
    ok(club.call("DELETE", f"/keys/{leaked['id']}"))
    ok(club.post(player(club, "Hope") + "/erase"))
    since = key_of(club, kind="member", player=club.ids["Ann"])
    replace_club(laptop.context(""), "maple", backup, lambda _: None)
    assert (works(club, leaked["key"]), works(club, since)) == (False, True)
    assert re.findall(b"Hope|Elm", gzip.decompress(club.get("/backup").data)) == []
    assert ok(club.get(MAY))["host"] is None


def test_one_persons_access_ends_as_one(club, laptop):
    wanted = NewKey(kind="organiser", label="Organiser")
    second, helper = issue_key(laptop.context(), wanted).key, key_of(club, kind="organiser", label="Bea")
    lost, successor = (ok(club.post("/successor", {"label": name}, key=second), 201)["key"] for name in "XY")
    assert not works(club, lost)
    ok(club.post("/take-over", key=successor))
    assert [works(club, key) for key in (club.key, second, helper, successor)] == [False, False, True, True]


def test_a_co_organisers_browser_is_offered_the_club(club, laptop):
    successor = ok(club.post("/successor", {}), 201)["key"]
    for key, is_offered in ((key_of(club, kind="organiser", label="Bea"), True), (club.key, False)):
        browser = Client(laptop.wsgi)
        browser.get(f"/clubs/maple?key={key}")
        page = browser.get(f"/clubs/maple/links?key={successor}", follow_redirects=True)
        assert ("Take over the club" in page.text) == is_offered


def test_an_evenings_links_end_two_weeks_after_it_is_closed_or_they_are_made(club, laptop):
    early = key_of(club, JAN, kind="host")
    laptop.set_day("2030-01-20")
    patch(club, JAN, closed=True)
    laptop.set_day("2030-02-02")
    late = key_of(club, JAN, kind="scorer")
    assert works(club, early)
    laptop.set_day("2030-02-04")
    assert (works(club, early), works(club, late)) == (False, True)
    patch(club, JAN, closed=False)
    assert (works(club, early), works(club, late)) == (False, True)


def test_a_door_volunteer_gets_no_contacts_and_not_the_members_link(club):
    members = key_of(club, kind="member")
    club.evening("gala", "2030-03-02", fundraiser=True)
    volunteer = key_of(club, "/evenings/gala", kind="host")
    refused(club.get("/evenings/gala/contacts", key=volunteer), 403)
    assert members not in club.get("/evenings/gala/reminder", key=volunteer).text
    assert members not in club.page("/evenings/gala", key=volunteer).text


@pytest.mark.parametrize("title", ["Christmas at Hope Pruitt’s", "At the PRUITTS"])
def test_a_title_shows_the_public_no_surname(laptop, title):
    club = planned_club(laptop, public=True, initials_in_public=True)
    club.evening("last", "2029-12-11", MEMBERS, title=title)
    club.card("Ann", 3, 3, evening="last")
    patch(club, "/evenings/last", closed=True)
    pages = [
        "",
        "/nights",
        "/standings/2029-12",
        *(f"/evenings/last{p}" for p in ("", "/prizes", "/board")),
    ]
    answers = [club.page(path, key=None) for path in pages] + [club.get("/evenings", key=None)]
    assert [each.status_code for each in answers] == [200] * 7
    assert [each.request.path for each in answers if "pruitt" in each.text.lower()] == []
    pictures = []
    for each in (title, ok(club.get("/evenings/last", key=None))["title"]):
        patch(club, "/evenings/last", title=each)
        pictures.append(club.page("/evenings/last/picture.png", key=None).data)
    assert pictures[0] == pictures[1]
    assert pictures[0].startswith(b"\x89PNG")


def test_the_page_asks_before_a_spelling_makes_a_sub_a_member(club):
    club.add("Kitty")
    path = player(club, "Kitty") + "/edit"
    asked = club.form(path, "Merge").fill({"into": club.ids["Kit"]}).press("Merge")
    assert "Kitty is a member, and Kit is a sub" in words(asked.text)
    club.form(path, "Merge", asked).fill({"standing": "as-she-is"}).press("Merge")
    assert [ok(club.get(player(club, name)))["merged_into"] for name in ("Kitty", "Kit")] == [
        club.ids["Kit"],
        None,
    ]
    assert ok(club.get(player(club, "Kit")))["status"] == "sub"


def test_someone_erased_and_then_deleted_does_not_come_back_either(club, laptop):
    backup = read_backup(club.get("/backup").data)
    ok(club.post(player(club, "Lou") + "/erase"))
    ok(club.call("DELETE", player(club, "Lou")))
    replace_club(laptop.context(""), "maple", backup, lambda _: None)
    assert "Lou" not in club.get("/players").text


def test_a_fundraiser_keeps_its_hall_when_its_hostess_leaves(club):
    club.evening("gala", "2030-03-02", fundraiser=True, host=club.ids["Hope"], place="The hall")
    ok(club.post(player(club, "Hope") + "/erase"))
    assert [ok(club.get("/evenings/gala"))[field] for field in ("host", "place")] == [None, "The hall"]


def test_a_subs_successor_subs_in_her_place(club):
    ok(say(club, "Bea", "out", "Kit"))
    patch(club, "Kit", retired=True, replaced_by=club.ids["Lou"])
    assert replies(club, "in") == ["Lou"]
