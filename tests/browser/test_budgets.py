"""How many taps the usual tasks take. Choosing a field is a tap, and so is choosing from it."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.aws import eventually
from tests.support.pages import check_usable, tap, unfold
from tests.support.service import NAMES, OPERATOR, ok

SCREEN = {"viewport": {"width": 390, "height": 664}}
SHARE_SHEET = "navigator.share = async shared => { sessionStorage.shared = shared.text }"
CONTROLS = """[...document.querySelectorAll('main :is(a, button, summary, select, input)')]
  .filter(e => e.checkVisibility()).length"""
SUBS = ["Uma", "Vi", "Wren", "Xan", "Yve", "Zoe"]


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, role="button"):
        self.taps += 1
        tap(self.page.get_by_role(role, name=name).first)

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label).fill(text)

    def choose(self, label, option):
        self.taps += 2
        self.page.get_by_label(label).select_option(label=option)


def test_from_nothing_to_the_invitation_sent(phone, server):
    her = Finger(page := phone(f"{server.url}/start?key={OPERATOR}", **SCREEN))
    page.add_init_script(SHARE_SHEET)
    her.type("Club name", "Oak Lane")
    her.tap("Create the club")
    her.type("Members, then subs", "\n".join([*NAMES, "Subs", *SUBS]))
    her.tap("Next")
    check_usable(page)
    her.tap("Next")
    page.goto(f"{server.url}/clubs/oak-lane")
    her.tap("Go on setting up", "link")
    her.choose("Day of the week", "Tuesday")
    her.choose("Which one?", "The second of the month")
    her.tap("Show the dates")
    her.tap("Save these nights")
    her.type("Each player puts in", "5")
    her.tap("Next")
    her.tap("Send the invitation", "link")
    assert her.taps <= 25

    expect(page.get_by_text("Keep your organiser link safe")).to_be_visible()
    key = page.evaluate("sessionStorage.shared").rpartition("key=")[2]
    club, players, nights = (
        ok(server.call("GET", "/v1/clubs/oak-lane" + path, key=key)) for path in ("", "/players", "/evenings")
    )
    assert (club["rules"]["buy_in_cents"], club["scoring"]) == (500, "paper")
    assert sorted(each["name"] for each in players["players"] if each["status"] == "sub") == SUBS
    assert [each["rules"]["buy_in_cents"] for each in nights["evenings"]][:11] == [500] * 11
    assert server.call("GET", "/clubs/oak-lane/settings", key=key).status_code == 403


@pytest.fixture
def club(server):
    club = server.new_club()
    club.evening()
    club.record()
    for days in (3, 33):
        night = {"date": f"{datetime.now(UTC) + timedelta(days):%Y-%m-%d}", "seats": 12}
        ok(club.put(f"/evenings/in-{days}", night), 201)
    eventually(lambda: "Next:" in club.page().text)
    return club


def test_a_reply_that_came_by_text_is_one_tap_and_the_list_stays_still(phone, server, club):
    page = phone(f"{server.url}/clubs/maple?key={club.key}", **SCREEN)
    assert page.evaluate(CONTROLS) <= 12
    expect(page.get_by_role("link", name="Remind the group")).to_be_in_viewport()
    tap(page.get_by_role("link", name="Enter replies"))
    button = page.get_by_role("button", name="In: Bea")
    expect(button).to_be_in_viewport()
    top = button.bounding_box()["y"]
    tap(button)
    expect(page.locator(f"#reply-{club.ids['Bea']}")).to_contain_text("is in")
    assert button.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_members_first_reply_is_three_taps_and_a_later_one_is_one(phone, server, club):
    key = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    her = Finger(page := phone(f"{server.url}/clubs/maple?key={key}", java_script_enabled=False, **SCREEN))
    her.tap("Pick your name", "link")
    her.tap("Cleo")
    her.tap("In")
    expect(page.locator("#standing")).to_contain_text("You’re in.")
    page.goto(f"{server.url}/clubs/maple")
    expect(page.get_by_role("button", name="Out", exact=True)).to_be_in_viewport()


def test_one_forms_button_leaves_what_she_typed_in_another(phone, server, club):
    page = phone(f"{server.url}/clubs/maple/evenings/in-3?key={club.key}", **SCREEN)
    page.evaluate("document.querySelector('#place').closest('details').open = true")
    page.locator("#place").fill("The church hall")
    tap(page.get_by_role("button", name="In: Bea"))
    expect(page.locator(f"#reply-{club.ids['Bea']}")).to_contain_text("is in")
    expect(page.locator("#place")).to_have_value("The church hall")


def test_what_she_walked_away_from_does_not_come_back(phone, server, club):
    page = phone(f"{server.url}/clubs/maple/settings?key={club.key}", **SCREEN)
    unfold(page, "who can see it")
    page.locator("[name=public]").check()
    for name in ("Club", "Settings"):
        tap(page.get_by_role("link", name=name, exact=True))
    tap(page.get_by_role("button", name="Save the settings"))
    assert ok(club.get(""))["public"] is False


def test_a_hostess_runs_her_night_with_her_own_link(phone, server, club):
    ok(club.call("PATCH", "/evenings/in-3", {"host": club.ids["Ann"]}))
    key = ok(club.post("/keys", {"kind": "member", "player": club.ids["Ann"]}), 201)["key"]
    page = phone(f"{server.url}/clubs/maple/evenings/in-3?key={key}", **SCREEN)
    tap(page.get_by_role("button", name="In: Bea"))
    expect(page.locator(f"#reply-{club.ids['Bea']}")).to_contain_text("is in")
    page.goto(f"{server.url}/clubs/maple?key={ok(club.post('/keys', {'kind': 'member'}), 201)['key']}")
    paths = ("", "/evenings/in-3/cards", "/evenings/in-33/cards")
    assert [page.goto(f"{server.url}/clubs/maple{path}").status for path in paths] == [200, 200, 403]


WINS = dict(zip(NAMES, (13, 11, 10, 10, 9, 9, 9, 9, 8, 8, 7, 5), strict=True))


@pytest.fixture
def paper_club(server):
    club = server.new_club(scoring="paper", rules={"buy_in_cents": 500})
    ok(club.put("/evenings/tonight", {"seats": 12}), 201)
    eventually(lambda: "Start the night" in club.page().text)
    return club


def cards_of(club):
    cards = {each["player"]: each for each in ok(club.get("/evenings/tonight/cards"))["cards"]}
    return {name: (cards[club.ids[name]]["wins"], cards[club.ids[name]]["losses"]) for name in NAMES}


def start_three_games(phone, server, club):
    her = Finger(phone(f"{server.url}/clubs/maple?key={club.key}", has_touch=True, is_mobile=True, **SCREEN))
    her.page.add_init_script(SHARE_SHEET + "; navigator.canShare = () => true")
    her.tap("Start the night", "link")
    her.tap("Seat everyone")
    her.tap("3 games")
    return her


def test_a_paper_night_from_home_to_the_picture(phone, server, paper_club):
    her = start_three_games(phone, server, paper_club)
    page, pad = her.page, her.page.locator(".pad")
    for name, wins in sorted(WINS.items()):
        for column, number in (("wins", wins), ("buncos", int(name == "Bea"))):
            expect(pad).to_contain_text(f"{name}: {column}")
            box = page.get_by_label(f"{name}: {column}").bounding_box()
            assert 0 <= box["y"] < pad.bounding_box()["y"] - box["height"]
            pad.get_by_role("button", name=str(number), exact=True).tap()
        if name == "Dot":
            check_usable(page)
            page.reload()
        if name == "Hope":
            for tab in ("Night", "Cards"):
                tap(page.get_by_role("link", name=tab, exact=True))
    expect(page.locator("#balance")).to_have_text("108 wins and 108 losses. They balance.")
    her.tap("Save, and see the winners")
    her.tap("Finish the night")
    her.tap("Send the picture")
    assert her.taps <= 12
    assert cards_of(paper_club) == {name: (wins, 18 - wins) for name, wins in WINS.items()}


@pytest.mark.long
def test_twelve_phones_hand_in_their_cards_and_the_hostess_mends_one(phone, server, paper_club):
    her = start_three_games(phone, server, paper_club)
    her.tap("Let everyone hand in her own")
    link, host = her.page.locator("#hand-in").get_attribute("href"), her.page
    for name, wins in (WINS | {"Cleo": 1}).items():
        if name == "Lou":
            expect(host.locator("#arrived")).to_have_text("11 of 12 are in. Missing: Lou.")
        page = phone(link, java_script_enabled=name == "Ann", **SCREEN)
        tap(page.get_by_role("link", name=name, exact=True))
        page.locator(f"[name=wins][value='{wins}']").check()
        page.locator("[name=buncos][value='0']").check()
        tap(page.get_by_role("button", name="Hand it in"))
        expect(page.get_by_text(f"Handed in: {wins} win")).to_be_visible()
        if name == "Ann":
            check_usable(page)
    expect(host.locator("#balance")).to_have_text("99 wins and 117 losses. They should be equal.")
    host.get_by_label("Cleo: wins").fill("10")
    host.get_by_role("button", name="Hide").tap()
    her.tap("Save the cards")
    assert cards_of(paper_club) == {name: (wins, 18 - wins) for name, wins in WINS.items()}
