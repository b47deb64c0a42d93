from playwright.sync_api import expect

from tests.support.night import E
from tests.support.pages import check_usable, press
from tests.support.service import NAMES


def test_cards_are_typed_with_digits_and_enter_alone(phone, server):
    club = server.new_club()
    club.evening(came=NAMES[:2])
    page = phone(f"{server.url}/clubs/maple{E}/cards?key={club.key}")
    expect(page.get_by_label("Ann: wins")).to_be_focused()
    page.keyboard.type("4\n2\n1\n2\n4\n0\n")
    expect(page.get_by_role("status").first).to_have_text("Saved.")
    expect(page.locator("tfoot td")).to_have_text(["6", "6", "1"])


def test_the_timer_counts_down_and_every_fold_fits_a_phone(phone, server):
    club = server.new_club()
    club.evening(came=NAMES[:7], rules={"timed_rounds": True})
    page = phone(f"{server.url}/clubs/maple{E}?key={club.key}")
    page.get_by_label("Minutes").fill("0:02")
    press(page, "Start the timer")
    expect(page.get_by_role("timer")).to_have_text("Time is up")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    check_usable(page)
