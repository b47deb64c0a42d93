"""People's names: how they are kept and shown, and when two are the same."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

MAX_CHARACTERS = 80
MAX_BYTES = 160
# Zero-width spaces, soft hyphens and direction marks come along with pasted text. Joiners are spelling.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u02bc\u00b4`\u2010\u2011\u2012\u2013\u2014", "'''''-----")


def tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise ValueError("A name cannot be empty")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise ValueError("A name cannot hold control characters")
    if len(name) > MAX_CHARACTERS or len(name.encode()) > MAX_BYTES:
        raise ValueError(f"A name can have at most {MAX_CHARACTERS} characters and {MAX_BYTES} bytes")
    return name


Name = Annotated[str, AfterValidator(checked_name), Field(description="At most 80 characters and 160 bytes.")]


def match_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, apostrophes or Unicode form."""
    return unicodedata.normalize("NFKC", tidy(name).translate(_PLAIN_MARKS).casefold()).casefold()


def unaccented(name: str) -> str:
    if name.isascii():
        return name.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", match_key(name)) if not unicodedata.combining(c))


def alphabetical(name: str) -> tuple[str, str]:
    return unaccented(name), name


def slug(text: str, length: int = 40) -> str:
    return "-".join(re.findall("[a-z0-9]+", unaccented(text).replace("'", "")))[:length].strip("-")
