from playwright.sync_api import expect

from tests.support.night import seconds_left
from tests.support.pages import press
from tests.support.service import NAMES, ok, table_path

ROUND = "/evenings/march/games/1/rounds/1"
TV = {"width": 1280, "height": 720}
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll('main, main li, section, [data-fit]')]
  .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map(e => e.outerHTML.slice(0, 90))"""
SMALLEST = """() => Math.min(...[...document.querySelectorAll('[data-fit]')]
  .map(e => parseFloat(getComputedStyle(e).fontSize)))"""
COUNT_TONES = """window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };"""
# A driven browser counts as touched, and this one has no audio session.
NEEDS_A_GESTURE = """navigator.audioSession = {};
  let touched = false;
  addEventListener('click', () => (touched = true), true);
  Object.defineProperty(AudioContext.prototype, 'state', {get: () => (touched ? 'running' : 'suspended')});"""


def switch_on(phone, server, key):
    """The TV's clock is years wrong, and the test moves it."""
    tv = phone("about:blank", viewport=TV)
    tv.clock.install(time="2020-01-01")
    tv.add_init_script(COUNT_TONES)
    tv.goto(f"{server.url}/clubs/maple/evenings/march/board?key={key}", wait_until="networkidle")
    return tv


def shows_after(tv, seconds, words):
    tv.clock.fast_forward(seconds * 1000)
    expect(tv.locator("body")).to_contain_text(words, use_inner_text=True)


def test_nothing_is_cut_off_from_2_to_50_tables_with_long_names(phone, server):
    names = [f"Wilhelmina {number} Featherstone-Marsh" for number in range(200)]
    club = server.new_club(names=names)
    tv = phone(f"{server.url}/clubs/maple?key={club.key}")

    def check_fits(evening):
        for width, height in ((1280, 720), (1920, 1080)):
            tv.set_viewport_size({"width": width, "height": height})
            tv.goto(f"{server.url}/clubs/maple/evenings/{evening}/board")
            assert tv.evaluate(CUT_OFF) == [], (evening, width)
            assert tv.evaluate(SMALLEST) >= height / 45, (evening, width)

    for tables in (2, 6, 7, 50):
        club.evening(f"of-{tables}", f"{2000 + tables}-03-14", came=names[: 4 * tables])
        club.record(names[:4], evening=f"of-{tables}", a=25, buncos={names[0]: 1})
        check_fits(f"of-{tables}")
    assert tv.locator(".by-name li").count() == 200
    shown = tv.locator(".legend:visible")
    expect(shown).to_contain_text("page 1 of 5")
    ok(club.post("/evenings/of-50/close"))
    check_fits("of-50")


def test_the_tv_follows_the_evening_and_says_why_when_it_cannot(phone, server):
    club = server.new_club()
    club.evening(came=NAMES)
    link = ok(club.post("/keys", {"kind": "viewer"}), 201)
    tv = switch_on(phone, server, link["key"])
    first = club.record()
    shows_after(tv, 20, "Still out: tables 2, 3")
    ok(club.post("/evenings/march/close"))
    shows_after(tv, 8, "Most wins: 1 Ann Bea")
    ok(club.put(table_path(), club.result(a=10, b=21), etag=first.headers["ETag"]))
    shows_after(tv, 60, "Most wins: 1 Cleo Dot")
    ok(club.post("/evenings/march/reopen"))
    shows_after(tv, 60, "Game 1, round 1")

    tv.route("**/board", lambda route: route.abort())
    shows_after(tv, 8, "No connection")
    tv.route("**/board", lambda route: route.fulfill(body="<main>Welcome to our Wi-Fi</main>"))
    shows_after(tv, 8, "The Wi-Fi wants a sign-in")
    expect(tv.locator("h1")).to_contain_text("Game 1, round 1")
    tv.unroute("**/board")
    tv.clock.fast_forward(8000)
    expect(tv.locator("#stale")).to_be_hidden()
    club.call("DELETE", f"/keys/{link['id']}")
    shows_after(tv, 8, "link no longer works")


def test_the_tv_hurries_once_a_round_is_as_old_as_the_last_one_was(phone, server):
    club = server.new_club()
    club.evening(came=NAMES[:4])
    tv = switch_on(phone, server, club.key)
    club.record()
    shows_after(tv, 1200, "round 2")  # it was on long before the first roll
    club.record(round=2)
    shows_after(tv, 60, "round 3")
    tv.locator("#stale").evaluate("notice => (notice.textContent = 'The next answer clears this.')")
    tv.clock.fast_forward(55_000)
    expect(tv.locator("#stale")).to_be_empty()
    club.record(round=3)
    tv.clock.fast_forward(7_000)
    expect(tv.locator("h1")).to_contain_text("round 4", timeout=8_000)


def test_the_tv_counts_down_to_the_servers_moment_and_rings_after_a_reload(phone, server):
    club = server.new_club(rules={"timed_rounds": True})
    club.evening(came=NAMES)
    tv = switch_on(phone, server, club.key)
    timed = ok(club.put(f"{ROUND}/timer", {"seconds": 300}))
    shows_after(tv, 8, "4:5")
    tv.add_init_script(NEEDS_A_GESTURE)
    tv.reload(wait_until="networkidle")
    expect(tv.get_by_role("timer")).to_contain_text("4:")
    press(tv, "Turn the bell on")
    expect(tv.locator("#sound")).to_be_hidden()
    assert tv.evaluate("navigator.audioSession.type") == "playback"
    # Offline, so that the server's clock does not undo the leap.
    tv.route("**/board", lambda route: route.abort())
    tv.evaluate("window.tones = 0")
    shows_after(tv, seconds_left(timed), "Time’s up!")
    assert tv.evaluate("window.tones") > 0


def test_a_fundraiser_and_its_final_fit_with_long_names(phone, server):
    names = [f"Wilhelmina {number} Featherstone-Marsh" for number in range(40)]
    club, final = server.new_club(names=names), "/evenings/march/final"
    cause = "the Featherstone-Marsh Children’s Library"
    prizes = [{"category": "most_wins", "cents": 5000}]
    rules = {"buy_in_cents": 2500, "fixed_prizes": "exact", "cause": cause, "prizes": prizes}
    club.evening(came=names, fundraiser=True, rules=rules)
    ok(club.post("/evenings/march/paid"))
    tv = phone(f"{server.url}/clubs/maple?key={club.key}", viewport=TV)

    def check_fits(words):
        tv.goto(f"{server.url}/clubs/maple/evenings/march/board")
        expect(tv.locator("main")).to_contain_text(words)
        assert tv.evaluate(CUT_OFF) == [], words
        assert tv.evaluate(SMALLEST) >= TV["height"] / 45, words

    club.record(names[:4])
    club.record(names[4:8], table=2)
    check_fits(f"$950 raised for {cause}")
    seated = ok(club.put(final, {"size": 8}), 201)
    for number, words in ((1, "Semi-final 2"), (2, "The final table"), (3, "wins!")):
        scores = [{"a": 21, "b": points} for points in (5, 9, 12)]
        body = {"players": seated["tables"][number - 1]["players"], "scores": scores}
        seated = ok(club.put(f"{final}/tables/{number}", body))
        check_fits(words)
    ok(club.post("/evenings/march/close"))
    check_fits("The final: Wilhelmina")
