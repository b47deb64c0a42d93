"""What the browser tests do and check on any page."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.aws import eventually
from tests.support.service import page_table

# Sifted in the page: carrying axe's whole report out of it takes longer than the check.
SERIOUS_FAULTS = """async options => (await axe.run({resultTypes: ['violations'], ...options})).violations
  .filter(v => ['serious', 'critical'].includes(v.impact)).map(v => [v.id, v.nodes[0].html])"""
SMALL_TEXT = """() => [...document.querySelectorAll('body *')]
  .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
  .filter(e => parseFloat(getComputedStyle(e).fontSize) < 17).map(e => e.outerHTML.slice(0, 80))"""
SMALL_TARGETS = """() => [...document.querySelectorAll('button, .button, select, summary, nav a, .check')]
  .filter(e => e.checkVisibility() && e.getBoundingClientRect().height < 47.5).map(e => e.outerHTML.slice(0, 80))"""


def tap(target):
    target.click()
    # A click returns as the next page begins: it is half drawn then, and Chromium may refuse Back.
    target.page.wait_for_load_state()


def press(page, name):
    tap(page.get_by_role("button", name=name, exact=True))


def follow(page, name):
    tap(page.get_by_role("link", name=name).first)


def check_usable(page, only_colours=False):
    rules = {"runOnly": ["color-contrast", "link-in-text-block"]} if only_colours else {}
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(Axe().axe_script)
    assert page.evaluate(SERIOUS_FAULTS, rules) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
    assert page.evaluate(SMALL_TEXT) == page.evaluate(SMALL_TARGETS) == [], page.url


def standings_show(page, column, expected):
    def shown():
        page.reload()
        table = page_table(page.content()) if page.locator("#table").count() else {}
        return {name.removesuffix(" sub"): int(row[column]) for name, row in table.items()}

    return eventually(lambda: shown() == expected)


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()
