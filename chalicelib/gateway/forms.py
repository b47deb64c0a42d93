"""A posted form, and the token that proves it is ours. From a stale page it changes only what was edited."""

import hashlib
import hmac
import io
import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qs

from chalicelib.club.keys import derived_key
from chalicelib.core.errors import Conflict, Forbidden, Impossible, Malformed, Refusal, TooLarge
from chalicelib.gateway.call import Call

MAX_FORM_BYTES = 4_500_000
MAX_FIELDS = 12_000
DRAWN = "drawn:"  # before a field's name: what the field held when the page was drawn, unless it was empty


_SIGN = r"(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}|kr\.?|dollars?|euros?|pounds?)?"
_AMOUNT = re.compile(
    _SIGN + r"\s*(?P<digits>(?P<whole>[0-9]{1,6}|[1-9][0-9]{0,2}(?P<between>[,.'\s])[0-9]{3})?"
    r"(?:(?!(?P=between))[.,](?P<part>[0-9]{0,2}))?)\s*" + _SIGN
)


@dataclass(frozen=True)
class Form:
    fields: dict[str, list[str]] = field(default_factory=dict)
    file: bytes = b""
    file_name: str = ""
    held_back: Refusal | None = None  # why it must be shown again, and not acted on

    @property
    def drawing(self) -> str:
        """Names one drawing of one form."""
        return self["drawing"]

    @cached_property
    def id(self) -> str:
        """The same for a repeat. Going back and sending something else is a new wish, with another id."""
        content = json.dumps(self.fields, sort_keys=True).encode()
        return hashlib.sha256(content + self.file).hexdigest()[:32]

    def __getitem__(self, name: str) -> str:
        """A browser sends a line break as CR LF, and what is stored has LF."""
        return self.fields.get(name, [""])[-1].strip().replace("\r\n", "\n")

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def all(self, name: str) -> list[str]:
        return [value for value in self.fields.get(name, []) if value]

    def drawn(self, name: str) -> str:
        return self[DRAWN + name]

    def edited(self, name: str) -> bool:
        return self[name] != self.drawn(name)

    def number(self, name: str, most: int | None = None) -> int | None:
        text = self[name]
        if text and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Impossible(f"“{text[:20]}” is not a whole number. Type digits only.", name)
        if text and most is not None and int(text) > most:
            raise Impossible(f"This can be at most {most:,}.", name)
        return int(text) if text else None

    def percent(self, name: str) -> int | None:
        return Form({name: [self[name].removesuffix("%")]}).number(name, most=100)

    def cents(self, name: str) -> int | None:
        """As people type it: $1,250.00, 12,50 €, 1 250 or .50. Only 1.250 could mean two things."""
        if not self[name]:
            return None
        found = _AMOUNT.fullmatch(self[name])
        if (
            found is None
            or not (found["whole"] or found["part"])
            or re.fullmatch(r"\d+\.\d{3}", found["digits"])
        ):
            raise Impossible(f"“{self[name][:20]}” is not an amount. Type one such as 25 or 1,250.50.", name)
        return int(re.sub(r"\D", "", found["whole"] or "") or 0) * 100 + int(
            (found["part"] or "").ljust(2, "0")
        )


def form_token(key: str) -> str:
    return derived_key(key, "form")


def read_form(call: Call, key: str) -> Form:
    if len(call.raw) > MAX_FORM_BYTES:
        raise TooLarge("A file can be at most 4 MB. Split it, by year for instance.")
    try:
        multipart = (call.header("content-type") or "").startswith("multipart/")
        form = _multipart(call) if multipart else Form(_urlencoded(call))
    except ValueError:
        raise Malformed("The form did not arrive whole. Go back and send it again.") from None
    cross_site = call.header("sec-fetch-site") == "cross-site"
    if cross_site or (key and not hmac.compare_digest(form["token"].encode(), form_token(key).encode())):
        raise Forbidden("This form did not come from the club's own page. Reload that page and try again.")
    return form


def _urlencoded(call: Call) -> dict[str, list[str]]:
    return parse_qs(call.raw.decode(), keep_blank_values=True, max_num_fields=MAX_FIELDS)


def _multipart(call: Call) -> Form:
    from multipart import MultipartParser, parse_options_header

    boundary = parse_options_header(call.header("content-type"))[1].get("boundary", "")
    limits = {"part_limit": MAX_FIELDS, "spool_limit": MAX_FORM_BYTES, "memory_limit": 2 * MAX_FORM_BYTES}
    fields: dict[str, list[str]] = {}
    file, file_name = b"", ""
    for part in MultipartParser(io.BytesIO(call.raw), boundary, **limits):
        if part.filename is None:
            fields.setdefault(part.name, []).append(part.value)
        elif not file:
            file, file_name = part.raw, part.filename
    return Form(fields, file, file_name)


Saved = Mapping[str, object]  # by field name, what a page drawn at this moment would hold


class Clash(Conflict):
    def __init__(self, names: Collection[str]) -> None:
        super().__init__(
            "Someone else has changed this since you opened the page, so nothing of yours is saved yet. "
            "See what is marked below, then send it again to replace theirs."
        )
        self.names = frozenset(names)


def as_text(value: object) -> str:
    """A value as a browser sends it back."""
    if value is None or value is False:
        return ""
    if value is True:
        return "on"
    return str(value).strip().replace("\r\n", "\n")


def merge(form: Form, saved: Saved, together: Iterable[Collection[str]] = ()) -> Form:
    """The form as if she had made her edits on a fresh page.

    Fields that only make sense `together`, such as one card's numbers, are all hers or all left alone.
    """
    mine = {name for name in saved if form.edited(name)}
    for group in together:
        if not mine.isdisjoint(group):
            mine.update(group)
    today = {name: as_text(value) for name, value in saved.items()}
    clashes = [name for name in mine if today[name] not in (form.drawn(name), form[name])]
    if clashes:
        raise Clash(clashes)
    fields = dict(form.fields)
    for name, text in today.items():
        fields[DRAWN + name] = [text]
        if name not in mine:
            fields[name] = [text]
    return Form(fields, form.file)


def merge_ticks(form: Form, name: str, saved: Sequence[str]) -> list[str]:
    """A list of boxes with one name. Each is a field of its own, with two states, so none can clash."""
    ticked, drawn = form.all(name), set(form.all(DRAWN + name))
    unticked = drawn.difference(ticked)
    staying = [value for value in saved if value not in unticked]
    added = [value for value in ticked if value not in drawn]
    return list(dict.fromkeys(staying + added))


def check_seen(form: Form, saved: Saved) -> None:
    """For a button that removes or replaces something whole: she must have seen what goes."""
    unseen = [name for name, value in saved.items() if as_text(value) != form.drawn(name)]
    if unseen:
        raise Clash(unseen)
