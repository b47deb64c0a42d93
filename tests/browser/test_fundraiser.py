"""Eighty guests, from the door to the final."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import check_usable, follow, press, tap
from tests.support.service import ok, table_path


def look_for(page, name):
    expect(page.locator("#q")).to_be_focused()
    page.keyboard.type(name)
    page.keyboard.press("Enter")


@pytest.mark.long
def test_a_night_of_eighty_guests_raises_the_right_amount(server, phone):
    club = server.new_club()
    organiser = phone(f"{server.url}/clubs/maple/new-evening?key={club.key}")
    follow(organiser, "Make it a fundraiser")
    typed = {
        "cause": "The library",
        "ticket": "25",
        "most_wins": "100",
        "most_buncos": "75",
        "most_losses": "25",
    }
    for field, text in typed.items():
        organiser.fill(f"#{field}", text)
    organiser.check("[name=timed]")
    press(organiser, "Make the fundraiser")
    (night,) = ok(club.get("/evenings"))["evenings"]
    assert not night["in_standings"]
    evening = f"/evenings/{night['id']}"
    key = ok(club.post(evening + "/keys", {"kind": "host"}), 201)["key"]
    address = f"{server.url}/clubs/maple{evening}"

    host, helper = (
        phone(f"{address}/door?key={key}"),
        phone(f"{address}/door?key={key}", java_script_enabled=False),
    )
    names = ["Mary Smith", *(f"Guest {number}" for number in range(78))]
    tickets = ok(club.post(evening + "/tickets", {"names": names, "paid": True}, key=key))["tickets"]
    look_for(host, "mary")
    press(host, "Seat her")
    expect(host.locator(".her-table")).to_have_text("Table 1")
    for ticket in tickets[1:]:
        ok(club.post(evening + "/door", {"player": ticket["id"]}, key=key))
    look_for(helper, "Mary Smith")
    expect(helper.get_by_text("The same person, or another?")).to_be_visible()
    press(helper, "Add her, paid")
    expect(helper.locator(".her-table")).to_have_text("Table 20")
    host.reload()
    expect(host.locator("h1")).to_contain_text("80 here")
    expect(host.locator(".her-table")).to_have_text("Table 1")
    check_usable(host)

    follow(host, "To the night")
    press(host, "Start the timer")
    expect(host.get_by_role("timer")).to_be_visible()
    for table in ok(club.get(evening + "/live"))["seating"]:
        result = {
            "a": {"players": table["a"], "points": 22 + table["table"]},
            "b": {"players": table["b"], "points": 9},
        }
        if table["table"] == 1:
            result["buncos"] = {"a1": 1}
        ok(club.put(table_path(night["id"], table=table["table"]), result, key=key), 201)

    host.goto(address + "/final")
    press(host, "Seat the top 4")
    for number in (1, 2, 3):
        host.fill(f"#a-1-{number}", "21")
        host.fill(f"#b-1-{number}", str(10 + number))
    tap(host.locator("#table-1 button"))
    winner = host.locator("#winner h2").inner_text().removesuffix(" wins!")
    follow(host, "See the prizes")
    expect(host.locator("main")).to_contain_text("$1,800")
    expect(host.locator("main")).to_contain_text("The library")
    expect(host.locator(".most_wins")).to_contain_text(winner)
    expect(host.locator(".most_wins")).to_contain_text("$100")
    assert ok(club.get(evening + "/prizes"))["kept_cents"] == 180_000
