import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.aws import eventually
from tests.support.pages import check_usable, follow, press, standings_show
from tests.support.service import NAMES, ok, table_path

SUMS = {"most_buncos": 2400, "most_wins": 1800, "most_losses": 1200, "traveller": 1200}
RULES = {
    "buy_in_cents": 600,
    "prizes": [{"category": category, "cents": cents} for category, cents in SUMS.items()],
}


def open_evening(phone, server, club, names, button="Seat everyone", walk_in="", **options):
    host = phone(f"{server.url}/clubs/maple?key={club.key}", **options)
    follow(host, "Open tonight’s evening")
    for name in names:
        host.get_by_label(name, exact=True).check()
    host.get_by_label("Subs and walk-ins").fill(walk_in)
    press(host, button)
    return host


def scorer(phone, link, table):
    page = phone(link)
    page.get_by_role("button", name=f"Table {table}").click()
    return page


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
                page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # poll now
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
    press(host, "Close the evening")

    everyone = [*NAMES[:10], "Walk In"]
    wins, losses = (
        {name: sum(name in team for team in side.values()) for name in everyone} for side in (winners, losers)
    )
    sheet = prize_sheet(host)
    for paid, counts, cents in zip(sheet, (buncos, wins, losses, {roller: 1}), SUMS.values(), strict=True):
        assert set(paid) == {name for name, count in counts.items() if count == max(counts.values())}
        assert sum(int(f"{float(amount[1:]):.2f}".replace(".", "")) for amount in paid.values()) == cents
    expect(head.get_by_text("The evening is closed").or_(head.get_by_text("Game 1 is over"))).to_be_visible()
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
    follow(host, "On to the prizes")
    host.get_by_label("Who rolled the last bunco?").select_option(label="Dot")
    host.get_by_label("The pot").fill("66")
    press(host, "Close the evening anyway")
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


def test_a_latecomer_reaches_a_phone_that_is_already_scoring(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES[:11], "score"), 3)
    with page.expect_response(re.compile("/live")):
        press(page, "Bunco by Ida")
    press(page, "Change seats")
    page.get_by_label("Team A, player 1").select_option(label="Joy")
    press(page, "Done")
    ok(club.call("PATCH", "/evenings/march", {"players": [club.ids[name] for name in NAMES]}))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # she picks the phone up
    press(page, "Use the new seating")
    press(page, "Finish the round")
    expect(page.get_by_role("link", name="Correct it")).to_be_visible()
    assert eventually(lambda: club.totals("buncos") == {"Ida": 1, "Joy": 0, "Kit": 0, "Lou": 0})


def test_starting_over_gives_the_traveller_back_and_a_blank_total_is_not_zero(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES, "score"), 2)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Bunco by Eve")
    assert eventually(lambda: ok(club.get("/evenings/march"))["traveller"] == club.ids["Eve"])
    press(page, "Start over")
    assert eventually(lambda: ok(club.get("/evenings/march"))["traveller"] is None)
    type_totals(page, 15, "")
    expect(page.get_by_role("alert")).to_contain_text("both totals")


def test_a_phone_left_on_an_earlier_round_asks_which_is_meant(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES[:4], "score"), 1)
    club.record()
    press(page, "+2 for Ann & Bea")
    press(page, "Round 2, the one being played")
    press(page, "Finish the round")
    assert eventually(lambda: club.get(table_path(round=2)).status_code == 200)
    assert [ok(club.get(table_path(round=round)))["a"]["points"] for round in (1, 2)] == [21, 2]


def test_rounds_scored_offline_queue_up_and_the_traveller_follows_the_seat(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES[:8], "score"), 1)
    page.context.set_offline(True)
    type_totals(page, 21, 1)
    press(page, "Start the next round anyway")
    press(page, "Done")
    press(page, "Bunco by Ann")
    press(page, "Change seats")
    page.get_by_label("Team A, player 1").select_option(label="Eve")
    press(page, "Done")
    press(page, "Finish the round")
    press(page, "Another table")
    page.get_by_role("button", name="Table 1").click()
    press(page, "Start the next round anyway")
    press(page, "Done")
    expect(page.get_by_text("Roll 3s")).to_be_visible()
    page.context.set_offline(False)
    assert eventually(lambda: ok(club.get("/evenings/march"))["traveller"] == club.ids["Eve"])
    assert ok(club.get(table_path(round=2)))["buncos"] == {club.ids["Eve"]: 1}


def test_a_result_that_arrives_after_closing_stays_on_the_phone(phone, server):
    club = server.new_club()
    page = scorer(phone, evening_link(server, club, NAMES, "score"), 1)
    ok(club.post("/evenings/march/close"))
    type_totals(page, 21, 15)
    expect(page.get_by_text("This evening is closed")).to_be_visible()
    ok(club.post("/evenings/march/reopen"))
    press(page, "Try again")
    assert eventually(lambda: club.totals().get("Ann") == 1)
