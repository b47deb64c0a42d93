import re

import pytest

from chalicelib.web.routes import PAGES
from tests.support.pages import check_usable
from tests.support.server import serving
from tests.support.service import OPERATOR, ok


def check_light_and_dark(page, only_colours_in_dark=False):
    page.emulate_media(color_scheme="light")
    check_usable(page)
    page.emulate_media(color_scheme="dark")
    check_usable(page, only_colours_in_dark)


# Into the first text box of each form, as a keyboard would.
TYPE = """() => [...document.querySelectorAll('form[method=post]')]
  .map(form => form.querySelector('input[type=text], textarea:not([readonly])')).filter(Boolean)
  .map(box => (box.value = '77', box.dispatchEvent(new Event('input', {bubbles: true})))).length"""
TYPED = (
    "[...document.querySelectorAll('input[type=text], textarea')].filter(box => box.value === '77').length"
)


def check_typing_is_kept(page):
    """Whichever button draws the page again, the other forms come back as she left them."""
    if typed := page.evaluate(TYPE):
        page.reload()
        assert page.evaluate(TYPED) >= typed, page.url


@pytest.mark.long
def test_every_page_is_usable_on_a_phone(phone):
    with serving("--demo") as server:
        page = phone(re.search(r"Organiser +(\S+)", server.banner)[1])
        page.goto(f"{server.url}/start?key={OPERATOR}")
        evening = re.search(r"evenings/([\d-]+)", server.banner)[1]
        player = ok(server.call("GET", f"/v1/clubs/demo/standings/{evening[:7]}"))["players"][0]["id"]
        parts = {
            "club": "demo",
            "evening": evening,
            "period": evening[:7],
            "player": player,
            "step": "invite",
            "subject": "seasons",
            "game": 1,
            "round": 1,
            "table": 1,
        }
        paths = [
            route.path.format(**parts)
            for route in PAGES
            if route.method == "GET"
            and "{file}" not in route.path
            and not route.path.endswith((".png", ".xlsx", ".webmanifest"))
        ]
        for path in [*paths, "/clubs/nobody"]:
            assert page.goto(server.url + path).status == (404 if "nobody" in path else 200)
            check_light_and_dark(page, only_colours_in_dark=True)  # the markup is the same
            check_typing_is_kept(page)
        page.goto(f"{server.url}/clubs/demo/evenings/{evening}/score")
        page.get_by_role("button", name="Table 1").click()
        check_light_and_dark(page)
