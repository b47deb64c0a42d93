"""Read a sheet that lists people: names, and perhaps phones, emails and addresses."""

import re
from dataclasses import dataclass, field

from chalicelib.core.errors import Impossible
from chalicelib.core.names import first_name_first, tidy
from chalicelib.sheets.grid import Grid, read_grids
from chalicelib.sheets.headers import HEADER_SEARCH_ROWS

# Whole headings only: "Husband's phone" is not hers.
HEADINGS = {
    "first": "first( name)?|given name",
    "last": "last( name)?|surname|family name",
    "name": "(full |player |member |sub )?names?|players?|members?|subs?",
    "phone": "(cell|mobile|home)( ?phone)?( number| no)?|(phone|tel|telephone)( number| no)?",
    "email": "e ?mail( address)?",
    "address": "(home |street |mailing )?address( [12])?|street|city|town|state|zip( code)?|post(al)? ?code",
    "status": "status|role|type|member sub",
}


@dataclass
class AddressBook:
    people: list[dict[str, str]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def read_address_book(data: bytes) -> AddressBook:
    book = AddressBook()
    for grid in read_grids(data):
        _read_tab(grid, book)
    if not book.people:
        raise Impossible("No people were found. Choose a sheet with a column that is headed Name.", "file")
    return book


def _read_tab(grid: Grid, book: AddressBook) -> None:
    tops = [[_meaning(cell) for cell in cells] for _, cells in grid.lines[:HEADER_SEARCH_ROWS]]
    with_names = [top for top in tops if "name" in top or "first" in top]
    if not with_names:
        book.left_out.append(f"The tab {grid.tab} has no column that is headed Name.")
        return
    # A title such as "Members" may stand above the headings.
    meanings = max(with_names, key=lambda top: len(set(top) - {""}))
    start = tops.index(meanings)
    headings = grid.lines[start][1]
    for heading, meaning in zip(headings, meanings, strict=True):
        if heading and not meaning:
            book.left_out.append(f"The column “{heading[:40]}” was left out.")
    titles = [grid.tab, *(heading for heading, m in zip(headings, meanings, strict=True) if m == "name")]
    status = "sub" if any(re.match(r"sub(s|stitutes?)?\b", title.lower()) for title in titles) else ""
    for line, cells in grid.lines[start + 1 :]:
        if cells != headings:
            _read_row(
                list(zip(meanings, map(tidy, cells), strict=False)), grid.address(line, 0), status, book
            )


def _read_row(cells: list[tuple[str, str]], where: str, status: str, book: AddressBook) -> None:
    found = {meaning: [text for m, text in cells if m == meaning and text] for meaning in HEADINGS}
    names = found["first"][:1] or found["name"][:1]
    if not names:
        book.left_out.append(f"The row at {where} has no name.")
        return
    name = first_name_first(" ".join(names + found["last"][:1]))
    if found["name"] and not found["last"]:
        name = first_name_first(found["name"][0])
    person = {"name": name, "address": ", ".join(found["address"]), "status": status}
    for meaning in ("name", "phone", "email", "status"):
        if found[meaning]:
            person[meaning] = name if meaning == "name" else found[meaning][0]
        if found[meaning][1:]:
            book.left_out.append(f"The row at {where} has more than one {meaning}. The first is kept.")
    book.people.append(person)


def _meaning(heading: str) -> str:
    words = " ".join(re.findall(r"\w+", heading[:60].lower()))
    return next((meaning for meaning, pattern in HEADINGS.items() if re.fullmatch(pattern, words)), "")
