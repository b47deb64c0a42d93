import re

import pytest

from chalicelib import web
from tests.support.pages import check_usable
from tests.support.server import serving
from tests.support.service import OPERATOR, ok


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_usable_on_a_phone(phone, scheme):
    with serving("--demo") as server:
        page = phone(re.search(r"Organiser +(\S+)", server.banner)[1], color_scheme=scheme)
        page.goto(f"{server.url}/start?key={OPERATOR}")
        evening = re.search(r"evenings/([\d-]+)", server.banner)[1]
        player = ok(server.call("GET", f"/v1/clubs/demo/standings/{evening[:7]}"))["players"][0]["id"]
        parts = {
            "club": "demo",
            "evening": evening,
            "period": evening[:7],
            "player": player,
            "game": 1,
            "round": 1,
            "table": 1,
        }
        paths = [
            route.path.format(**parts)
            for route in web.ROUTES
            if route.method == "GET" and "{file}" not in route.path and not route.path.endswith(".png")
        ]
        # The reference is long, and has no colours of its own.
        for path in [*paths, "/clubs/nobody", *["/docs"] * (scheme == "light")]:
            assert page.goto(server.url + path).status == (404 if "nobody" in path else 200)
            check_usable(page, only_colours=scheme == "dark")  # the markup is the same
        page.goto(f"{server.url}/clubs/demo/evenings/{evening}/score")
        page.get_by_role("button", name="Table 1").click()
        check_usable(page)
