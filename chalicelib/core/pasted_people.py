"""Read a pasted list of people: a name, and perhaps a phone, an email and more, on each line."""

import re
from dataclasses import dataclass

from chalicelib.core.lookalikes import other_forms
from chalicelib.core.names import first_name_first, tidy

MAX_LINE = 20_000
_BULLET = re.compile(r"^(\d+[.)]|[-*•]) ")
_EMAIL = re.compile(r"<?([^\s,;<>@]{1,64}@[^\s,;<>@]{1,200}\.\w{2,24})>?")
_PHONE = re.compile(r"\+?\(?\d(?:[ ().-]{0,2}\d){6,14}")
_LABEL = re.compile(r"\b(phone|tel|cell|mobile|home|e-?mail) ?:", re.IGNORECASE)
_STREET = re.compile(r"\d+\w? \w")
_HEADING = re.compile(r"((first|last|full|guest|player) ?)?names?|surname", re.IGNORECASE)


@dataclass(frozen=True)
class PastedPerson:
    name: str
    phone: str = ""
    email: str = ""
    rest: str = ""

    @property
    def has_more(self) -> bool:
        return bool(self.phone or self.email or self.rest)


def pasted_people(text: str) -> list[PastedPerson]:
    """Raises ValueError for a line that cannot be read without guessing."""
    lines = [line for line in text.splitlines() if tidy(line)]
    if any(len(line) > MAX_LINE for line in lines):
        raise ValueError("A line is too long. Put each name on a line of its own")
    rows = lines
    if lines[1:] and any(map(_HEADING.fullmatch, _parts(lines[0]))):
        rows = lines[1:]
    entries = [entry for line in rows for entry in _entries(line)]
    people = []
    for entry in entries:
        found = _read(entry, alone=len(entries) == 1)
        # A spreadsheet's other columns, such as a surname or "paid", would each become a person.
        if lines[1:] and found[1:] and "\t" in entry:
            raise ValueError(f"“{tidy(entry)[:60]}” has several columns. Paste one whole name a line")
        people += found
    return people


def _entries(line: str) -> list[str]:
    """The "To" line of an email holds many people."""
    if line.count(">") > 1:
        return re.split(r"(?<=>)\s*[,;]", line)
    parts = [part for part in line.split(";") if part.strip()]
    if all(first_name_first(part) != part for part in parts):
        return parts
    return [line]


def _read(line: str, alone: bool) -> list[PastedPerson]:
    line = _BULLET.sub("", line.strip())
    emails = _EMAIL.findall(line) if "@" in line else []
    bare = _EMAIL.sub(",", line) if emails else line
    phones = _PHONE.findall(bare)
    parts = _parts(_LABEL.sub(",", _PHONE.sub(",", bare)))
    if not (emails or phones or any(map(_STREET.match, parts[1:]))):
        return [PastedPerson(name) for name in _names(line, parts, alone)]
    parts = [text for part in parts if (text := part.strip('"-–:() '))]
    if not parts:
        raise ValueError(f"“{line[:30]}” has no name")
    name, *rest = parts
    if rest and " " not in name and not _STREET.match(rest[0]):
        two = re.match(rf'"?{re.escape(name)} *([,\t])\s*{re.escape(rest[0])}', line)
        if two and two[1] == ",":
            name = first_name_first(f"{name}, {rest.pop(0)}")
        elif two:  # a spreadsheet's columns for first name and surname
            name = f"{name} {rest.pop(0)}"
    phone, *more_phones = phones or [""]
    email, *more_emails = emails or [""]
    return [PastedPerson(name, phone, email, ", ".join(rest + more_phones + more_emails))]


def _parts(line: str) -> list[str]:
    return [_BULLET.sub("", tidy(part)) for part in re.split("[,;\t]", line) if tidy(part)]


def _names(line: str, parts: list[str], alone: bool) -> list[str]:
    if len(parts) != 2 or re.search("[;\t]", line.strip(",; \t")):
        return parts
    whole = ", ".join(parts)
    turned = first_name_first(whole)
    if turned == whole:  # Mary Smith, Jr.
        return [whole]
    if all(" " in part for part in parts):
        return parts
    # A few surnames have one short form; a given name has several.
    if alone and len(other_forms(parts[0].split()[0])) > 1:
        raise ValueError(f"Is “{whole[:60]}” one person or two? Type “{turned[:60]}”, or one name a line")
    return [turned]
