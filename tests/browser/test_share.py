"""Share and Copy, on phones that can share and on those that cannot."""

import pytest
from playwright.sync_api import expect

from tests.support.aws import eventually
from tests.support.pages import follow, press
from tests.support.server import serving

CAN_SHARE = """
  window.sent = [];
  navigator.canShare = () => true;
  navigator.share = async ({ url, files }) => {
    if (window.refusal) throw new DOMException("", window.refusal);
    sent.push(url ?? files[0].type);
  };
"""
# As on plain http, which is how phones reach a laptop.
CANNOT = """
  window.clipboard = navigator.clipboard;
  for (const name of ["share", "canShare", "clipboard"]) delete Navigator.prototype[name];
"""


@pytest.fixture(scope="module")
def club_url(chromium, tmp_path_factory):
    with serving("--data", tmp_path_factory.mktemp("share")) as server:
        club = server.new_club(public=True)
        club.evening()
        club.record()
        eventually(lambda: club.standings()["players"])
        yield f"{server.url}/clubs/maple"


def share_on(phone, url, script):
    page = phone("about:blank", permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(script)
    page.goto(url)
    page.locator("#share summary").click()
    return page


def test_a_phone_that_can_share_sends_the_picture_or_the_link_and_says_if_it_failed(club_url, phone):
    url = f"{club_url}/standings/2026-03"
    page = share_on(phone, url, CAN_SHARE)
    status = page.locator("#share [role=status]")
    press(page, "Send the picture")
    press(page, "Send the link")
    assert page.evaluate("sent") == ["image/png", url]
    page.evaluate("refusal = 'AbortError'")
    press(page, "Send the link")
    expect(status).to_be_empty()
    page.evaluate("refusal = 'NotAllowedError'")
    press(page, "Send the link")
    expect(status).to_contain_text("That was not sent")
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == url


def test_a_phone_that_cannot_share_downloads_and_copies(club_url, phone):
    url = f"{club_url}/evenings/march/prizes"
    page = share_on(phone, url, CANNOT)
    expect(page.locator("#share button:visible")).to_have_text(["Copy the link"])
    press(page, "Copy the link")
    assert page.evaluate("clipboard.readText()") == url
    follow(page, "Send the winners as words")
    expect(page.get_by_text("Copied. Paste it")).to_be_visible()
    assert "Most wins" in page.evaluate("clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
