"""A list of people, pasted or as a file: for the roster, the door and walk-ins alike.

Headings decide. Without them each line is taken apart, and whoever calls this shows the reading.
"""

import re
from dataclasses import dataclass, field

from chalicelib.core.errors import TooLarge
from chalicelib.core.lookalikes import is_given_name
from chalicelib.core.names import first_name_first, tidy
from chalicelib.sheets.grid import MAX_BYTES, MAX_ROWS, TOO_MANY_ROWS, Grid, decoded, read_grids, split_text
from chalicelib.sheets.headers import HEADER_SEARCH_ROWS
from chalicelib.sheets.workbook import cut_short, is_workbook

MAX_QUANTITY = 20
_BUYER = "buyer|purchaser|billing|customer"
_WHOSE = f"((full|player|member|sub|guest|attendee|ticket holder|contact|(what is )?your( full)?|{_BUYER}) )?"
# Whole headings only: "Husband's phone" is not hers.
HEADINGS = {
    "first": _WHOSE + "(first( ?name)?|given name)",
    "middle": "(middle|additional) name",
    "last": _WHOSE + "(last( ?name)?|surname|family name)",
    "name": _WHOSE + "names?|players?|members?|guests?|attendees?|subs|substitutes|who|" + _BUYER,
    "sub": "(is )?(a )?sub(stitute)?",
    "phone": r"(cell|mobile|home)( ?phone)?( number| no)?|(phone|tel|telephone)( number| no| \d value)?",
    "email": _WHOSE + r"e ?mail( address| \d value)?",
    "address": (
        "(home |street |mailing )?address( [12]| 1 "
        "formatted)?|street|city|town|state|zip( code)?|post(al)? ?code"
    ),
    "status": "status|role|type|member sub",
    "quantity": "(ticket )?(quantity|qty)|(number of |no of )?(tickets|seats)",
}
_EMAIL = re.compile(r"<?([^\s,;<>()]+@[^\s,;<>()]+)>?")
_PHONE = re.compile(
    r"(?i)(?:\b(?:cell|mobile|home|work|phone|tel)\b[:. ]*)?(?<![\w-])("
    r"(?:(?:\+?1[ .-]?)?(?:\(\d{3}\)|\d{3})[ ./-]?\d{3}[ .-]?\d{4}|"
    r"\d{3}[ .-]\d{4}|(?:\+|0)\d[\d ()/-]{6,15}\d)"
    r"(?: ?(?:x|ext\.?) ?\d{1,5})?)(?![\d-])(?: ?\((?:cell|mobile|home|work|[chmw])\))?"
)
_QUANTITY = re.compile(
    r"(?i)\(?\b(\d{1,3}) ?(?:tickets?|seats?|tix)\b\)?|(?:\(?(?<!\w)[x×] ?|[,\t] ?(?=\d+$))(\d{1,3})\b\)?"
)
_REMARK = re.compile(r"(?i)(?:[(,\t]|\s-)\s*((?:un|not )?paid|owes|yes|no|maybe)\b\)?\s*(?=$|[,\t])")
_NOT_COMING = re.compile("refund|cancel|not attending")
_SUB = re.compile(
    r"(?i)(?:\(|[,;\t]\s*|\s-\s*)(?:sub|substitute|alternate)(?: for [^,;\t)]+)?\b\)?(?=\s*($|[,;\t]))"
)
_ADDRESS = re.compile(r"(?i)(?<=[\s,;])(?:\d+[a-z]?,? +\w|p\.? ?o\.? box\b|[A-Z]{2} \d{5}).*", re.DOTALL)
_BULLET = re.compile(r"^\s*(?:\d{1,4}[.)]\s*|\d{1,4}[\s,]+(?=\D)|[-*•·]\s+)")
_DIVIDER = re.compile(
    r"(?i)(?:the |our )?(?:(subs?|substitutes?|alternates?)|members?|regulars|players|names?)( list)?:?"
)
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv|phd|md|rn)\.?")
_SUBS = ("sub", "substitute", "alternate")
_YES, _NO = ("yes", "y", "x", "true", "1", "sub", "✓", "✔"), ("no", "n", "false", "0", "-", "")


@dataclass
class Person:
    name: str
    phone: str = ""
    email: str = ""
    address: str = ""
    status: str = ""  # empty where the list does not say
    quantity: int = 1


@dataclass
class People:
    found: list[Person] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def people_in_file(data: bytes) -> People:
    if not is_workbook(data) and len(data) <= MAX_BYTES:
        text, guessed = decoded(data)
        people = people_in_text(text)
        accented = [person.name for person in people.found if guessed and not person.name.isascii()]
        people.left_out += [f"This file leaves its accents in doubt. Is “{name}” right?" for name in accented]
        return people
    people = People()
    for grid in read_grids(data):
        if not _read_table(grid, people):
            _read_lines(["\t".join(cells) for _, cells in grid.lines], _status_of(grid.tab), people)
    return people


def people_in_text(text: str) -> People:
    people, lines = People(), [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_ROWS:
        raise TooLarge(TOO_MANY_ROWS)
    tops = (re.split("[,;\t|]", line.replace('"', "")) for line in lines[:HEADER_SEARCH_ROWS])
    if not (any(map(_is_heading, tops)) and _read_table(Grid(None, split_text(text)), people)):
        _read_lines([cut_short(line) for line in lines], "", people)
    return people


def _meaning(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", heading[:60].lower()))
    return next((meaning for meaning, pattern in HEADINGS.items() if re.fullmatch(pattern, words)), "")


def _is_heading(cells: list[str]) -> bool:
    meanings = set(map(_meaning, cells)) - {""}
    is_one_of_many = len([cell for cell in cells if cell.strip()]) > 1
    return is_one_of_many and (
        bool(meanings & {"name", "first"}) or ("sub" in meanings and len(meanings) > 1)
    )


def _status_of(title: str) -> str:
    return "sub" if re.match(r"sub(s|stitutes?)?\b", title.lower()) else ""


def _read_table(grid: Grid, people: People) -> bool:
    """False if it has no headings."""
    start = next(
        (i for i, (_, cells) in enumerate(grid.lines[:HEADER_SEARCH_ROWS]) if _is_heading(cells)), None
    )
    if start is None:
        return False
    headings = grid.lines[start][1]
    meanings = list(map(_meaning, headings))
    if not {"name", "first"} & set(meanings):
        meanings[meanings.index("sub")] = "name"
    buyers = [i for i, each in enumerate(headings) if re.match(_BUYER, each.lower())]
    if any(meaning in ("name", "first") and i not in buyers for i, meaning in enumerate(meanings)):
        meanings = ["" if i in buyers else meaning for i, meaning in enumerate(meanings)]
    if unread := [
        f"“{each[:40]}”" for each, meaning in zip(headings, meanings, strict=True) if each and not meaning
    ]:
        people.left_out.append(
            f"Not read: the {'columns' if unread[1:] else 'column'} "
            f"{', '.join(unread[:8])}{' and more' * bool(unread[8:])}."
        )
    # Lists may stand side by side, each from its column of names.
    names = [i for i, each in enumerate(meanings) if each == ("first" if "first" in meanings else "name")]
    for name, left, right in zip(names, [0, *names[1:]], [*names[1:], len(headings)], strict=True):
        status = _status_of(headings[name]) or _status_of(grid.tab)
        for line, cells in grid.lines[start + 1 :]:
            texts = list(map(tidy, cells[left:right]))
            if divider := _DIVIDER.fullmatch(" ".join(filter(None, texts))):
                status = "sub" if divider[1] else ""
            elif any(texts) and cells != headings:
                found = {
                    each: [t for m, t in zip(meanings[left:], texts, strict=False) if m == each and t]
                    for each in HEADINGS
                }
                _read_row(found, status, f"The row at {grid.address(line, left)}", people)
    return True


def _read_row(found: dict[str, list[str]], status: str, where: str, people: People) -> None:
    parts = found["first"][:1] + found["middle"][:1] + found["last"][:1]
    if found["name"] and not (found["first"] and found["last"]):
        parts = [first_name_first(found["name"][0]), *found["last"][:1]]
    said = [text.lower() for text in found["sub"] + found["status"]]
    if any(text in _SUBS for text in said) or (found["sub"] and said[0] in _YES):
        status = "sub"
    elif "retired" in said or "member" in said or (found["sub"] and said[0] in _NO):
        status = "retired" if "retired" in said else "member"
    elif found["sub"]:
        people.left_out.append(
            f"{where} has “{found['sub'][0][:30]}” under Sub, which is neither yes nor no."
        )
    if not re.search(r"\w", "".join(parts)) or re.fullmatch(r"(?i)(grand |sub)?totals?:?", " ".join(parts)):
        people.left_out.append(f"{where} has no name.")
        return
    if any(map(_NOT_COMING.search, said)) or found["quantity"][:1] == ["0"]:
        people.left_out.append(f"{' '.join(parts)} has no ticket, or has given it back, and was left out.")
        return
    details = {
        name: [each for text in found[name] for each in text.split(" ::: ")] for name in ("phone", "email")
    }
    person = Person(" ".join(parts), address=", ".join(found["address"]), status=status)
    _add(person, details, next(iter(found["quantity"]), "1"), people)


def _add(person: Person, details: dict[str, list[str]], quantity: str, people: People) -> None:
    for name, texts in details.items():
        setattr(person, name, next(iter(texts), ""))
        if texts[1:]:
            people.left_out.append(f"{person.name} has more than one {name}. The first is kept.")
    whole = re.fullmatch(r"([0-9]{1,3})([.,]0*)?", quantity)
    if whole and 1 <= int(whole[1]) <= MAX_QUANTITY:
        person.quantity = int(whole[1])
    else:
        people.left_out.append(
            f"“{quantity[:20]}” is no number of tickets from 1 to {MAX_QUANTITY}, so {person.name} has one."
        )
    people.found.append(person)


def _read_lines(lines: list[str], status: str, people: People) -> None:
    lines = [
        part for line in lines for part in re.split(r";|(?<=>),| (?:and|&) (?=\D*$)", line) if part.strip()
    ]
    is_a_column = len(lines) > 1 and all(line.count(",") == 1 for line in lines)
    for line in lines:
        if divider := _DIVIDER.fullmatch(tidy(line)):
            status = "sub" if divider[1] else ""
        elif line != lines[0] or not lines[1:] or _meaning(line) not in ("name", "first"):
            _read_line(line, status, is_a_column, people)


def _read_line(line: str, status: str, is_a_column: bool, people: People) -> None:
    text = re.sub("[\u2010-\u2015\u2212]", "-", _BULLET.sub("", line.replace('"', "")))
    details = {"email": _EMAIL.findall(text), "phone": _PHONE.findall(_EMAIL.sub(",", text))}
    text = _PHONE.sub(",", _EMAIL.sub(",", text))
    people.left_out += [f"“{said}” in “{tidy(line)[:40]}” was not read." for said in _REMARK.findall(text)]
    text = _REMARK.sub("", text)
    quantity = _QUANTITY.search(text)
    text, subs = _SUB.subn(",", _QUANTITY.sub(",", text))
    address = _ADDRESS.search(text)
    names = _names(
        text[: address.start()] if address else text, is_a_column or bool(address or any(details.values()))
    )
    if not names:
        people.left_out.append(f"“{tidy(line)[:40]}” has no name.")
        return
    status = "sub" if subs else status
    people.found += [Person(name, status=status) for name in names[:-1]]
    place = ", ".join(filter(None, map(tidy, re.split("[,\t]", address[0])))) if address else ""
    _add(
        Person(names[-1], address=place, status=status),
        details,
        (quantity[1] or quantity[2]) if quantity else "1",
        people,
    )


def _names(text: str, is_one: bool) -> list[str]:
    """Sue, Pat are two people, and Van Dyke, Mary Jo is one."""
    parts = [name for part in re.split("[,;\t]", text) if re.search(r"\w", name := tidy(part).strip(" -:"))]
    if len(parts) > 1 and _SUFFIX.fullmatch(parts[-1]):
        parts[-2:] = [", ".join(parts[-2:])]
    if len(parts) < 2 or (len(parts) > 2 and not is_one):
        return parts
    if "\t" in text.strip("\t, "):  # two cells: her first name and her last
        return [" ".join(parts[1::-1] if "," in text.split("\t")[0].strip(", ") else parts[:2])]
    one, other = (is_given_name(part.split()[0]) for part in parts[:2])
    if one and (" " in parts[0] and " " in parts[1] if is_one else other or " " in parts[0]):
        return parts
    return [" ".join(parts[:2] if one and not other else parts[1::-1])]
