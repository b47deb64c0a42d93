"""Links as an organiser meets them: copied, pasted, revoked and restored."""

import html
import io
import re

import pytest
from werkzeug.test import Client

from tests.support.service import OPERATOR, ok, refused, words

HTML = {"Accept": "text/html"}
LINKS = "/clubs/maple/links"
ACCESS = "/clubs/maple/access"


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=["Lee, Ann", "J.Nguyen", "Mary Smith (sub)", "Dot Ek"])
    club.evening()
    return club


def browser_with(club, key, path="/clubs/maple"):
    browser = Client(club.service.wsgi)
    browser.get(f"{path}?key={key}")
    return browser


def form_with(page, marker):
    """The hidden fields of the one form that holds this markup."""
    (form,) = [each for each in re.findall("<form.*?</form>", page, re.S) if marker in each]
    return {n: html.unescape(v) for n, v in re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)}


def copyable(page, box):
    return html.unescape(re.search(f'<textarea id="{box}"[^>]*>([^<]*)', page)[1])


def issue(club, kind, label, **more):
    return ok(club.post("/keys", {"kind": kind, "label": label}, **more), 201)


def operate(club, action, /, **fields):
    browser = browser_with(club, OPERATOR, "/start")
    form = form_with(browser.get("/start").text, f'name="action" value="{action}"')
    return browser, browser.post("/start", data=form | {"action": action} | fields, follow_redirects=True)


def restore(club, backup):
    ok(club.call("DELETE", "?confirm=maple"))
    return operate(club, "restore", file=(io.BytesIO(backup), "maple.bunco"))


@pytest.mark.parametrize("who", ["second organiser", "replaced link", "restore"])
def test_every_organiser_can_copy_the_links_snippet_and_qr_code(club, who):
    viewer, scorer = issue(club, "viewer", "Chat"), ok(club.post("/evenings/march/keys"), 201)
    if who == "second organiser":
        browser = browser_with(club, issue(club, "organiser", "Bea")["key"])
    elif who == "replaced link":
        browser = browser_with(club, ok(club.post("/organiser-key", key=OPERATOR), 201)["key"])
    else:
        browser, _ = restore(club, club.get("/backup").data)
    page, evening = browser.get(LINKS).text, browser.get("/clubs/maple/evenings/march").text
    assert copyable(page, f"link-{viewer['id']}").endswith(f"/standings?key={viewer['key']}")
    assert copyable(page, f"link-{scorer['id']}").endswith(f"/march/score?key={scorer['key']}")
    assert viewer["key"] in copyable(page, "embed")
    assert scorer["key"] in copyable(evening, "scorer-link")
    assert 'class="qr"' in page
    assert 'class="qr"' in evening


def test_a_restore_says_what_came_back_and_which_link_is_hers(club):
    leaked = issue(club, "viewer", "Old chat")
    issue(club, "organiser", "Bea")
    backup = club.get("/backup").data
    ok(club.call("DELETE", f"/keys/{leaked['id']}"))
    browser, answer = restore(club, backup)
    hers, access = words(answer.text), words(browser.get(ACCESS).text)
    assert "Restored Maple Street , with 4 players and 1 night" in hers
    assert "even one that was turned off" in hers
    assert "Another link of yours" in access
    assert re.findall(r"Turn off (Old chat|Bea|Organiser)", hers + access) == ["Old chat", "Bea"]


@pytest.mark.parametrize(("ticked", "status"), [({}, 401), ({"keep": "on"}, 200)])
def test_an_organisers_links_go_with_her_unless_they_are_kept(club, ticked, status):
    bea = issue(club, "organiser", "Bea")
    hers = [
        issue(club, "viewer", "Chat", key=bea["key"]),
        ok(club.post("/evenings/march/keys", key=bea["key"]), 201),
    ]
    browser = browser_with(club, club.key)
    page = browser.get(ACCESS).text
    assert words(browser.get(LINKS).text).count("by Bea.") == 2
    assert "stop working too: Chat Scorekeepers," in words(page)
    form = form_with(page, f'name="revoke" value="{bea["id"]}"') | {"revoke": bea["id"]} | ticked
    assert [browser.post(ACCESS, data=form).location for _ in range(2)] == [f"{ACCESS}?done=revoked"] * 2
    refused(club.get("", key=bea["key"]), 401)
    assert [club.get("/evenings/march", key=link["key"]).status_code for link in hers] == [status] * 2
    assert ("by Bea, whose own link is turned off" in browser.get(LINKS).text) == bool(ticked)


def test_earlier_scorer_links_are_folded_away_and_can_be_revoked(club):
    scorers = []
    for day in range(1, 6):
        club.evening(f"e{day}", f"2026-02-0{day}")
        scorers.append(ok(club.post(f"/evenings/e{day}/keys"), 201))
    browser = browser_with(club, club.key)
    in_view, folded = browser.get(LINKS).text.split("<summary>2 earlier links</summary>")
    assert [scorer["key"] in in_view for scorer in scorers] == [False, False, True, True, True]
    first = scorers[0]
    browser.post(LINKS, data=form_with(folded, f'value="{first["id"]}"') | {"revoke": first["id"]})
    refused(club.get("/evenings/e1", key=first["key"]), 401)


@pytest.mark.parametrize("pasted", ["{key}", " {key} ", "{link}", "Here it is: {link}.", "<{link}&utm=chat>"])
def test_a_whole_link_can_be_pasted_for_its_key(club, pasted):
    browser = Client(club.service.wsgi)
    assert "a chat app has a browser of its own" in browser.get("/clubs/maple", headers=HTML).text
    text = pasted.format(key=club.key, link=f"https://bunco.example/api/clubs/maple?key={club.key}")
    answer = browser.get("/clubs/maple", query_string={"key": text}, follow_redirects=True)
    assert (answer.status_code, answer.request.url) == (200, "http://localhost/clubs/maple")


def test_a_pasted_link_opens_its_own_page(club):
    path = "/clubs/maple/evenings/march/score"
    link = f"http://localhost{path}?key={ok(club.post('/evenings/march/keys'), 201)['key']}"
    answer = Client(club.service.wsgi).get("/clubs/maple", query_string={"key": link}, follow_redirects=True)
    assert (answer.status_code, answer.request.path) == (200, path)


def test_a_helpers_link_replaces_her_sign_in_only_once_that_is_revoked(club):
    bea, browser = issue(club, "organiser", "Bea"), browser_with(club, club.key)
    assert "stays signed in" in browser.get(f"/clubs/maple?key={bea['key']}", follow_redirects=True).text
    assert copyable(browser.get(ACCESS).text, "own").endswith(club.key)
    ok(club.call("DELETE", f"/keys/{bea['made_by']['id']}"))
    browser.get(f"/clubs/maple?key={bea['key']}")
    assert copyable(browser.get(ACCESS).text, "own").endswith(bea["key"])


def test_the_page_says_what_a_restore_takes_before_she_deletes(club):
    warning = words(club.page("/data").text).split("To confirm")[0]
    assert "you need the backup file and a new invitation" in warning


def test_the_roster_shows_how_the_public_sees_each_name(club):
    assert "shown as" not in club.page("/roster").text
    ok(club.call("PATCH", "", {"initials_in_public": True}))
    shown = re.findall("shown as ([^<]*)", club.page("/roster").text)
    assert sorted(shown) == ["Ann L.", "Dot E.", "J. N.", "Mary S."]


def test_an_embed_follows_the_public_setting(club):
    club.card("Lee, Ann", 3, 2)
    issue(club, "viewer", "Our site")
    source = re.search('src="http://localhost([^"]+)', copyable(club.page("/links").text, "embed"))[1]
    assert "Lee, Ann" in club.service.call("GET", source).text
    ok(club.call("PATCH", "", {"public": True, "initials_in_public": True}))
    embedded = club.service.call("GET", source).text
    assert "Ann L." in embedded
    assert "Lee" not in embedded


@pytest.mark.parametrize("kind", ["viewer", "organiser"])
def test_make_a_link_sent_twice_makes_one_and_shows_the_same(club, kind):
    browser = browser_with(club, club.key)
    form = form_with(browser.get(LINKS).text, "Make a link") | {"kind": kind, "label": "Bea"}
    pages = [browser.post(LINKS, data=form, follow_redirects=True).text for _ in range(2)]
    first, second = (set(re.findall(r"key=(\w+)", page)) for page in pages)
    assert first == second
    assert len(ok(club.get("/keys"))["keys"]) == 2


def test_the_operators_restore_sent_twice_signs_her_in_with_one_link(club):
    backup, browser = club.get("/backup").data, browser_with(club, OPERATOR, "/start")
    form = form_with(browser.get("/start").text, 'name="action" value="restore"')
    ok(club.call("DELETE", "?confirm=maple"))

    def send():
        fields = {"action": "restore", "file": (io.BytesIO(backup), "maple.bunco")}
        browser.post("/start", data=form | fields, follow_redirects=True)
        return copyable(browser.get(ACCESS).text, "own")

    assert send() == send()


def test_a_club_that_went_public_with_initials_is_told_what_its_old_snippet_holds(club):
    issue(club, "viewer", "Chat")
    warning = "A snippet from when the club was private"
    assert warning not in club.page("/links").text
    ok(club.call("PATCH", "", {"public": True, "initials_in_public": True}))
    assert warning in club.page("/links").text


def test_her_own_link_is_on_no_page_that_she_shares_from(club):
    issue(club, "member", "Chat")
    assert [
        path for path in ("", "/links", "/setup/invite", "/access") if club.key in club.page(path).text
    ] == ["/access"]
