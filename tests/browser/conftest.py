import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import serving

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--ignore-certificate-errors",  # of a test's own Caddy; a service worker accepts no other excuse
]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium(program):
    # The headless shell is Chromium without its windows, and opens a page with much less work.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def phone(chromium):
    """Opens an address on a phone of its own. Any script error or blocked resource fails the test."""
    contexts, errors = [], []

    def opened(url, **options):
        contexts.append(chromium.new_context(**{"viewport": {"width": 360, "height": 740}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def server(chromium, tmp_path):
    with serving("--data", tmp_path) as running:
        yield running
