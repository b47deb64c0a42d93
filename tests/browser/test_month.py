"""One month of a club: the schedule, replies, a swap and a sub, and the hostess's evening."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.aws import eventually
from tests.support.pages import check_usable, follow, press, unfold
from tests.support.service import NAMES, ok

MEMBERS, SUBS = NAMES[:8], ["Kit", "Lou"]


def plan_the_year(organiser):
    follow(organiser, "Plan the year")
    organiser.get_by_label("Day of the week").select_option(label="Tuesday")
    organiser.get_by_label("Which one?").select_option(label="The second of the month")
    organiser.get_by_label("Seats").fill("8")
    organiser.get_by_label("From").fill(f"{datetime.now(UTC) + timedelta(2):%Y-%m-%d}")
    unfold(organiser, "Let hostesses take turns")
    for hostess in ("Ann", "Bea"):
        organiser.get_by_role("checkbox", name=hostess).check()
    press(organiser, "Show the dates")
    press(organiser, "Save these nights")


def link_on(page):
    return page.locator("textarea", has_text="?key=").first.input_value()


@pytest.mark.long
def test_a_month_goes_from_the_schedule_to_an_evening_seated_by_its_hostess(phone, server):
    club = server.new_club(names=MEMBERS)
    ok(club.post("/players", {"players": [{"name": name, "status": "sub"} for name in SUBS]}))
    home = f"{server.url}/clubs/maple"
    organiser = phone(f"{home}?key={club.key}")
    plan_the_year(organiser)
    organiser.goto(f"{home}/links")
    press(organiser, "Make the group chat’s link")
    group_link = link_on(organiser)
    eventually(
        lambda: club.page("/nights", key=group_link.partition("key=")[2]).text.count("Tuesday, ") >= 11
    )

    def phone_of(name, **options):
        page = phone(group_link, **options)
        follow(page, "Pick your name")
        press(page, name)
        return page

    ann = phone_of("Ann", color_scheme="dark")
    expect(ann.locator("#next h2")).to_have_text(re.compile(r"Next: Tuesday, \w+ \d+, 7 pm, at Ann’s\."))
    press(ann, "In")
    follow(ann, "You host")
    unfold(ann, "Swap this date")
    ann.get_by_label("Host instead on").select_option(index=1)
    check_usable(ann)
    press(ann, "Swap the dates")
    follow(ann, "Nights")
    expect(ann.locator(".nights li").nth(1)).to_contain_text("You host")
    check_usable(ann)

    lou = phone_of("Lou", java_script_enabled=False)
    press(lou, "In")
    expect(lou.locator("#standing")).to_contain_text("number 1 on the waiting list")

    cleo = phone_of("Cleo")
    unfold(cleo, "Find a sub")
    press(cleo, "Kit subs for me")
    expect(cleo.locator("#standing")).to_have_text("You’re not coming. Kit subs for you.")
    unfold(cleo, "Find a sub")
    check_usable(cleo)
    follow(cleo, "Not you?")
    check_usable(cleo)
    press(cleo, "Dot")
    press(cleo, "Out")
    check_usable(cleo)
    press(cleo, "No sub: give my seat away")

    lou.reload()
    expect(lou.locator("#standing")).to_have_text("You’re in. You have a seat.")
    expect(lou.locator("#next")).to_contain_text("at Bea’s. 3 in, 5 not answered.")

    organiser.goto(home)
    follow(organiser, "Enter replies")
    unfold(organiser, "For the hostess")
    press(organiser, "Make the hostess’s link")
    bea = phone(organiser.get_by_label("Send this to her alone").input_value())
    unfold(bea, "Start the night")
    press(bea, "Seat everyone")
    press(bea, "Begin the round")
    expect(bea.locator(".tables li")).to_have_count(2)
    seated = re.findall(r"\w+", " ".join(bea.locator(".tables p span").all_inner_texts()))
    assert sorted(seated) == ["Ann", "Bea", "Eve", "Fay", "Gwen", "Hope", "Kit", "Lou"]
    assert bea.goto(f"{home}/roster").status == 401
