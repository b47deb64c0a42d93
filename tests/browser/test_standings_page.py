import re

from tests.support.aws import eventually
from tests.support.pages import check_usable, press
from tests.support.service import NAMES, ok

LONG = ["Margaret Featherstonehaugh", "Wilhelmina Vanderschmidt", "Anastasia Papadopoulos"]
IN_DEJAVU = "document.querySelectorAll('body, body *').forEach(e => e.style.fontFamily = 'DejaVu Sans')"
CUT = """() => {
  const frame = document.querySelector('#table .frame').getBoundingClientRect();
  const text = (node) => { const range = new Range(); range.selectNodeContents(node); return range; };
  const figures = [...document.querySelectorAll('#table td:nth-child(-n+5)')]
    .filter(cell => text(cell).getBoundingClientRect().right > Math.min(frame.right, cell.getBoundingClientRect().right));
  const names = [...document.querySelectorAll('#table .name a')].filter(name => {
    const surname = text(name.firstChild);
    surname.setStart(name.firstChild, name.textContent.indexOf(' ') + 1);
    return surname.getClientRects().length > 1;
  });
  return [...figures, ...names].map(each => each.textContent);
}"""


def test_the_winners_and_their_figures_fit_a_small_phone_and_one_sheet(server, phone):
    club = server.new_club(names=LONG + NAMES, public=True)
    rows = [
        f"2025-03-{day:02},{name},{12 + (name == LONG[0])},11,10" for day in range(1, 12) for name in LONG
    ]
    rows += [f"2025-03-01,{name},12,11,10" for name in NAMES]
    sheet = "\n".join(["date,player,wins,losses,buncos", *rows]).encode()
    ok(club.post("/imports", sheet, headers={"Content-Type": "text/csv"}))
    eventually(lambda: club.totals("losses", "2025-03").get(LONG[2]) == 121)
    page = phone(f"{server.url}/clubs/maple/standings/2025-03")
    page.evaluate(IN_DEJAVU)
    assert page.evaluate("document.querySelector('.podiums').getBoundingClientRect().bottom") <= 740
    assert page.evaluate(CUT) == []
    check_usable(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_a_big_tie_is_folded_on_a_phone_and_whole_on_the_one_sheet(server, phone):
    names = [f"Mary Anne Smith {number}" for number in range(60)]
    club = server.new_club(names=names, public=True)
    sheet = "\n".join(["date,player,wins,losses,buncos", *(f"2025-03-01,{name},9,9,0" for name in names)])
    ok(club.post("/imports", sheet.encode(), headers={"Content-Type": "text/csv"}))
    eventually(lambda: len(club.totals("wins", "2025-03")) == len(names))
    page = phone(f"{server.url}/clubs/maple/standings/2025-03", java_script_enabled=False)
    assert page.evaluate("document.documentElement.scrollHeight") < 3000
    page.get_by_label("Find a name").fill("smith 59")
    press(page, "Find")
    assert page.locator("#table tbody th:visible").all_inner_texts() == ["Mary Anne Smith 59"]
    page.go_back()
    page.emulate_media(media="print")
    assert set(names) <= set(re.findall(r"Mary Anne Smith \d+", page.inner_text("main")))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
