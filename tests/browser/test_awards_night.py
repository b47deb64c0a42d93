from playwright.sync_api import expect

from tests.support.aws import eventually

TV = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
LONG = "Wilhelmina Montgomery-Featherstonehaugh of the Wednesday Women’s Club, the"
NAMES = [f"{LONG} {number}th" for number in range(4, 8)] + [f"Mary Anne Smith {n}" for n in range(14)]
SLIDE = """() => {
  const box = document.querySelector('[data-fit]'), page = document.documentElement;
  const fits = box.scrollHeight <= box.clientHeight + 1 && page.scrollHeight <= 720 && page.scrollWidth <= 1280;
  return [fits, box.innerText, !!document.querySelector('#next')];
}"""


def test_without_scripts_the_tv_reveals_every_name_of_a_big_tie_and_each_slide_fits(server, phone):
    club = server.new_club(names=NAMES, public=True)
    club.evening()
    for name in NAMES:
        club.card(name, 3, 0)
    eventually(lambda: len(club.standings("2026")["players"]) == len(NAMES))
    page = phone(f"{server.url}/clubs/maple/awards/2026/tv", java_script_enabled=False, **TV)
    seen, goes_on = "", True
    while goes_on:
        fits, text, goes_on = page.evaluate(SLIDE)
        assert fits, page.url
        seen += text + "\n"
        if goes_on:
            expect(page.locator("#next")).to_be_focused()
            with page.expect_navigation():
                page.keyboard.press("Enter")
    assert set(NAMES) <= set(seen.splitlines())
