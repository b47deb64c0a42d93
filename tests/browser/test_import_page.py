from playwright.sync_api import expect

from tests.support.pages import check_usable, press

SHEET = "date,player,wins,losses,buncos\n2026-03-14,Mabel,4,2,1\n2026-03-14,Sybil,2,4,oops"


def test_preview_back_and_undo(phone, server):
    club = server.new_club()
    page = phone(f"{server.url}/clubs/{club.id}/import?key={club.key}")
    page.get_by_label("Or paste the rows").fill(SHEET)
    press(page, "Preview")
    page.get_by_label("Read cell E3 as").fill("2")
    press(page, "Check again")
    expect(page.get_by_text("6 wins, 6 losses, 3 buncos")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("1 thing to settle first")).to_be_visible()
    page.get_by_label("Read cell E3 as").fill("0")
    press(page, "Check again")
    expect(page.get_by_text("6 wins, 6 losses, 1 bunco")).to_be_visible()
    check_usable(page)
    press(page, "Import")
    press(page, "Undo")
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    check_usable(page)
