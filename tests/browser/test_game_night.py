import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.aws import eventually
from tests.support.night import seconds_left
from tests.support.pages import check_usable, follow, press, standings_show, unfold
from tests.support.service import NAMES, ok, table_path

SUMS = {"most_buncos": 2400, "most_wins": 1800, "most_losses": 1200, "traveller": 1200}
RULES = {
    "buy_in_cents": 600,
    "prizes": [{"category": category, "cents": cents} for category, cents in SUMS.items()],
}


def open_evening(phone, server, club, names, button="Seat everyone", walk_in="", **options):
    host = phone(f"{server.url}/clubs/maple?key={club.key}", **options)
    follow(host, "Nights")
    follow(host, "Start a night now")
    for name in names:
        host.get_by_label(name, exact=True).check()
    host.get_by_label("Subs and walk-ins").fill(walk_in)
    press(host, button)
    return host


def scorer(phone, link, table):
    page = phone(link)
    page.get_by_role("button", name=f"Table {table}").click()
    return page


# A busy machine can take longer between two clicks than the page waits for a second tap.
HOLD_BRIEF_TIMERS = """() => {
  const real = setTimeout, held = [];
  window.setTimeout = (then, ms) => (ms >= 300 && ms < 1000 ? void held.push(then) : real(then, ms));
  return () => { window.setTimeout = real; held.forEach((then) => then()); };
}"""


def double_tap(page, name):
    button = page.get_by_role("button", name=name)
    button.hover()
    box = button.bounding_box()
    release = page.evaluate_handle(HOLD_BRIEF_TIMERS)
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] - 30, box["y"] + box["height"] / 2)
        page.locator(".round").wait_for()
    release.evaluate("release => release()")


def pick_up(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def teams(page):
    names = page.locator(".roller b").all_inner_texts()
    return names[:2], names[2:]


def type_totals(page, a, b):
    press(page, "Type the totals")
    for box, points in zip(page.get_by_label("Total for").all(), (a, b), strict=True):
        box.fill(str(points))
    press(page, "Finish the round")


def tap_through_a_dead_spot(page, team):
    press(page, f"+2 for {team}")
    page.reload()
    page.context.set_offline(True)
    for _ in range(2):
        press(page, f"+1 for {team}")
    press(page, "Undo")
    expect(page.get_by_label(f"Points for {team}")).to_have_text("3")
    press(page, "Finish the round")
    expect(page.get_by_text("No connection")).to_be_visible()
    check_usable(page)
    page.context.set_offline(False)


def prize_sheet(page):
    prizes = page.locator(".prizes li").all()
    return [
        dict(
            zip(
                p.locator(".winner span").all_inner_texts(),
                p.locator(".winner b").all_inner_texts(),
                strict=True,
            )
        )
        for p in prizes
    ]


@pytest.mark.long
def test_three_phones_score_a_whole_game(phone, server):
    club = server.new_club(names=NAMES[:10], rules=RULES)
    host = open_evening(phone, server, club, NAMES[:10], walk_in="Walk In")
    expect(host.locator("svg.qr")).to_be_visible()
    phones = [scorer(phone, host.locator("#scorer-link").input_value(), table) for table in (1, 2, 3)]
    head, middle, low = phones
    winners, losers, buncos = {}, {}, Counter()

    for round in range(1, 7):
        for table, page in enumerate(phones, 1):
            if round > 1:
                pick_up(page)
                expect(page.get_by_text(re.compile("(stays at|goes to) table")).first).to_be_visible()
                press(page, f"Start round {round} at table {table}")
            expect(page.get_by_text(f"Roll {round}s")).to_be_visible()
            winners[round, table], losers[round, table] = teams(page)
        roller = next(name for name in winners[round, 1] if name != "Ghost")
        buncos[roller] += 1
        press(head, f"Bunco by {roller}")
        expect(head.get_by_text("Ring the bell!")).to_be_visible()
        press(head, "Finish the round")
        expect(head.get_by_text("Waiting for tables 2, 3")).to_be_visible()
        type_totals(middle, 11, 11 if round == 2 else 9)
        if round == 2:
            check_usable(middle)
            winners[2, 2], losers[2, 2] = losers[2, 2], winners[2, 2]
            press(middle, " & ".join(winners[2, 2]) + " won")
        if round == 3:
            tap_through_a_dead_spot(low, " & ".join(winners[3, 3]))
        else:
            type_totals(low, 8, 2)
        expect(low.get_by_text(re.compile("Next: round|Game 1 is over"))).to_be_visible()

    follow(host, "Results")
    follow(host, "Correct round 1, table 3")
    host.locator("#b_points").fill("12")
    press(host, "Save the result")
    winners[1, 3], losers[1, 3] = losers[1, 3], winners[1, 3]
    expect(host.get_by_text(re.compile("Changed .* by Organiser .* Before: .* 8 to 2"))).to_be_visible()
    follow(host, "Prizes")
    press(host, "Finish the night")

    everyone = [*NAMES[:10], "Walk In"]
    wins, losses = (
        {name: sum(name in team for team in side.values()) for name in everyone} for side in (winners, losers)
    )
    sheet = prize_sheet(host)
    for paid, counts, cents in zip(sheet, (buncos, wins, losses, {roller: 1}), SUMS.values(), strict=True):
        assert set(paid) == {name for name, count in counts.items() if count == max(counts.values())}
        assert sum(int(f"{float(amount[1:]):.2f}".replace(".", "")) for amount in paid.values()) == cents
    expect(head.get_by_text("The night is finished").or_(head.get_by_text("Game 1 is over"))).to_be_visible()
    follow(host, "See the standings")
    assert standings_show(host, "Wins", wins)
    assert standings_show(host, "Buncos", {name: buncos[name] for name in everyone})
    (evening,) = ok(club.get("/evenings"))["evenings"]
    assert ok(club.get(table_path(evening["id"], 1, 3, 3)))["version"] == 1


def test_a_paper_night_without_javascript(phone, server):
    club = server.new_club(rules=RULES)
    host = open_evening(phone, server, club, NAMES[:8], "Type in paper cards", java_script_enabled=False)
    host.get_by_label("Ann: wins").focus()
    for card in ["610", "510", "420", "332", "330", "240", "150", "060"]:
        for digit in card:
            host.keyboard.type(digit)
            host.keyboard.press("Tab")
    host.keyboard.press("Enter")
    expect(host.get_by_text("do not balance: 24 wins but 25 losses")).to_be_visible()
    host.get_by_label("Ann: losses").fill("0")
    press(host, "Save the cards")
    expect(host.get_by_text("do not balance")).to_have_count(0)
    press(host, "Save, and see the winners")
    host.get_by_label("Who rolled the last bunco?").select_option(label="Dot")
    unfold(host, "Type in the pot")
    host.get_by_role("textbox", name="The pot").fill("66")
    press(host, "Finish the night anyway")
    assert prize_sheet(host) == [{"Dot": "$24"}, {"Ann": "$18"}, {"Hope": "$12"}, {"Dot": "$12"}]
    follow(host, "See the standings")
    assert standings_show(host, "Wins", dict(zip(NAMES, [6, 5, 4, 3, 3, 2, 1, 0], strict=False)))


def evening_link(server, club, names, page):
    club.evening(came=names)
    return f"{server.url}/clubs/maple/evenings/march/{page}?key={ok(club.post('/evenings/march/keys'), 201)['key']}"


def test_a_second_phone_sees_both_results_and_chooses(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES, "score"), 1)
    press(page, "Change seats")
    page.get_by_label("Team B, player 2").select_option(label="Lou")
    check_usable(page)
    press(page, "Done")
    club.record(a=21, b=10)
    type_totals(page, 21, 15)
    expect(page.locator("#scorer")).to_contain_text(re.compile("Cleo & Dot: 10.*Cleo & Lou: 15"))
    page.reload()
    check_usable(page)
    press(page, "Use this phone’s")
    assert eventually(lambda: club.totals("points").get("Lou") == 15)


def test_twelve_players_become_thirteen_and_twelve_again_in_mid_round(phone, server):
    club = server.new_club(names=[*NAMES, "Mae"])
    link = evening_link(server, club, NAMES, "score")
    page = phone(f"{link}&table=3")

    def move(here):
        ok(club.put(f"/evenings/march/attendance/{club.ids['Mae']}", {"here": here}))

    def finish_round(round, tables):
        seating = ok(club.get(f"/evenings/march/games/1/rounds/{round}/seating"))["tables"]
        assert len(seating) == tables
        for table in seating:
            if table["table"] != 3:
                club.record(club.names(table["a"] + table["b"]), round=round, table=table["table"])
        press(page, "Finish the round")
        double_tap(page, f"Start round {round + 1} at table 3")
        expect(page.locator("output")).to_have_text(["0", "0"])

    for round, here, tables in [(1, True, 3), (2, False, 4)]:
        expect(page.get_by_text(f"Roll {round}s")).to_be_visible()
        a, b = teams(page)
        roller = next(name for name in a if name != "Ghost")
        press(page, f"Bunco by {roller}")
        assert eventually(lambda: ok(club.get("/evenings/march/live"))["begun"])
        move(here)
        finish_round(round, tables)
        result = ok(club.get(table_path(round=round, table=3)))
        seated = club.names(result["a"]["players"] + result["b"]["players"])
        assert [name.title() for name in seated] == a + b
        assert result["buncos"] == {club.ids[roller]: 1}
    assert len(ok(club.get("/evenings/march/live"))["seating"]) == 3
    assert eventually(lambda: club.totals()["Mae"] + club.totals("losses")["Mae"] == 1)


def test_a_double_tap_two_tabs_and_a_correction_leave_what_is_on_screen(phone, server):
    club = server.new_club()
    page = phone(evening_link(server, club, NAMES, "score"))
    double_tap(page, "Table 2")
    expect(page.locator("output")).to_have_text(["0", "0"])
    press(page, "Type the totals")
    ours, theirs = page.get_by_label("Total for").all()
    ours.fill("2")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Total for").last.fill("10")
    expect(theirs).to_have_value("10")
    ours.fill("21")
    press(page, "Finish the round")
    follow(page, "Correct it")
    expect(page.locator("#a_points")).to_have_value("21")
    page.locator("#b_points").fill("12")
    press(page, "Save the result")
    page.go_back()
    page.go_back()
    expect(page.locator("#scorer")).to_contain_text(re.compile("Eve & Fay: 21.*: 12"))


WATCH_BELL_AND_SCREEN = """
navigator.audioSession = { set type(kind) { window.rangAs ??= window.rang && kind; } };
navigator.vibrate = () => (window.rang = true);
navigator.wakeLock.request = async () => (window.awake = new EventTarget());
const now = Date.now;
window.ahead = 3600000;
Date.now = () => now() + ahead;
"""


def test_a_phone_with_a_wrong_clock_reloads_offline_and_rings_on_time(phone, server):
    club = server.new_club(rules={"timed_rounds": True})
    link = evening_link(server, club, NAMES, "score")
    timer = "/evenings/march/games/1/rounds/1/timer"
    ok(club.put(timer, {"seconds": 600}))
    page = phone("about:blank")
    page.add_init_script(WATCH_BELL_AND_SCREEN)
    page.goto(f"{link}&table=2")
    expect(page.get_by_role("timer")).to_have_text(re.compile("9:|10:00"))  # it has heard the server's clock
    press(page, "Bunco by Eve")
    assert eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.goto(link)
    kept = page.evaluate("caches.open(location.href).then(c => c.keys()).then(all => all.map(r => r.url))")
    assert [url for url in kept if "/assets/" not in url] == [link.split("?")[0]]

    page.context.set_offline(True)
    page.reload()
    expect(page.locator("output")).to_have_text(["21", "0"])
    expect(page.get_by_role("timer")).to_have_text(re.compile("9:|10:00"))
    expect(page.get_by_text("No connection")).to_be_visible()
    check_usable(page)
    page.context.set_offline(False)
    expect(page.locator("#status")).to_be_hidden()

    page.context.route("**/progress", lambda route: route.fulfill(body="<h1>Guest Wi-Fi</h1>"))
    pick_up(page)
    expect(page.get_by_text("wants you to sign in")).to_be_visible()
    page.context.unroute("**/progress")
    press(page, "Undo")
    shorter = ok(club.put(timer, {"seconds": 300}))
    pick_up(page)
    expect(page.get_by_role("timer")).to_have_text(re.compile("^4:"))
    page.context.set_offline(True)  # or the server's clock would undo the leap
    page.evaluate("seconds => (ahead += 1000 * seconds)", seconds_left(shorter))
    expect(page.get_by_role("timer")).to_have_text("Time’s up!")
    assert page.evaluate("[window.rang, Boolean(window.awake), window.rangAs]") == [
        True,
        True,
        "playback",
    ]


def test_a_result_that_arrives_after_closing_stays_on_the_phone(phone, server):
    club = server.new_club()
    page = phone("about:blank")
    # A phone that heard of the closing would not offer the round, and of the reopening would send by itself.
    page.context.route("**/progress", lambda route: route.abort())
    page.goto(evening_link(server, club, NAMES, "score") + "&table=1")
    ok(club.post("/evenings/march/close"))
    type_totals(page, 21, 15)
    expect(page.get_by_text("This night is finished")).to_be_visible()
    ok(club.post("/evenings/march/reopen"))
    press(page, "Try again")
    assert eventually(lambda: club.totals().get("Ann") == 1)


def test_a_scoring_phone_and_the_host_s_page_follow_a_change_of_seats_by_themselves(phone, server):
    club = server.new_club()
    page = phone("about:blank")
    fetched = []
    page.on("request", lambda request: "/assets/" in request.url and fetched.append(request.url))
    page.goto(evening_link(server, club, NAMES[:7], "score") + "&table=2")
    host = phone(f"{server.url}/clubs/maple/evenings/march?key={club.key}")
    press(page, "Bunco by Ghost")
    assert len(fetched) <= 4
    expect(host.get_by_text("Waiting for tables 1, 2")).to_be_visible()
    ok(club.put(f"/evenings/march/attendance/{club.ids['Lou']}", {"here": True, "when": "now"}))
    expect(page.get_by_text("Who rolled the bunco in the ghost’s seat?")).to_be_visible()
    check_usable(page)
    for button in ("It was Lou", "Use the new seating", "Finish the round", "We had not finished"):
        press(page, button)
    assert eventually(lambda: club.get(table_path(table=2)).status_code == 404)
    press(page, "Finish the round")
    assert eventually(lambda: club.totals("buncos").get("Lou") == 1)
    assert sum(club.totals("buncos").values()) == 1


def test_a_phone_with_no_signal_asks_about_a_stand_in_who_came_and_went(phone, server):
    club = server.new_club()
    page = phone(evening_link(server, club, NAMES[:4], "score") + "&table=1")
    page.context.set_offline(True)
    press(page, "Bunco by Ann")
    for name, here in (("Ann", False), ("Lou", True), ("Lou", False), ("Ann", True)):
        ok(club.put(f"/evenings/march/attendance/{club.ids[name]}", {"here": here, "when": "now"}))
    press(page, "Finish the round")
    expect(page.get_by_text("Kept on this phone", exact=True)).to_be_visible()
    page.context.set_offline(False)
    press(page, "It was Lou")
    check_usable(page)
    press(page, "Count the round for Lou")
    assert eventually(lambda: club.totals("buncos").get("Lou") == 1)
    assert sum(club.totals("buncos").values()) == 1


def test_a_bunco_that_is_typed_in_a_leaver_s_seat_is_asked_about(phone, server):
    club = server.new_club()
    page = phone(evening_link(server, club, NAMES[:4], "score") + "&table=1")
    press(page, "Type the totals")
    assert eventually(lambda: ok(club.get("/evenings/march/live"))["begun"])
    ok(club.put(f"/evenings/march/attendance/{club.ids['Ann']}", {"here": False, "when": "now"}))
    press(page, "Keep who really played")
    page.get_by_label("Buncos by Ann", exact=True).fill("1")
    expect(page.get_by_text("Who rolled the bunco in Ann’s seat?")).to_be_visible()


def test_a_screen_whose_script_does_not_come_says_so_and_large_text_breaks_no_word(phone, server):
    club = server.new_club()
    link = evening_link(server, club, NAMES, "score")
    page = phone(link + "&table=1")
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.get_by_role("button", name="Bunco by Ann", exact=True).bounding_box()["height"] < 80
    cut_off = phone("about:blank", service_workers="block")
    cut_off.route("**/*.built.js", lambda route: route.abort())
    for address in (link, link.replace("/score", "/board")):
        cut_off.goto(address)
        expect(cut_off.get_by_text("has not loaded")).to_be_visible()
