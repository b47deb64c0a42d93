"""People's names: how they are kept and shown, and when two are the same."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from chalicelib.core.errors import Impossible

MAX_CHARACTERS = 80
MAX_BYTES = 160
MAX_DECOMPOSED = 3 * MAX_CHARACTERS  # the longest name, with each accent as a character of its own
_TOO_LONG = f"A name can have at most {MAX_CHARACTERS} characters and {MAX_BYTES} bytes"
# Zero-width spaces, soft hyphens and direction marks come along with pasted text. Joiners are spelling.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# These show nothing by themselves. A name keeps them, since they shape emoji and letters, but they tell no
# two names apart. The exception is the tags that turn a black flag into a country's.
_UNSEEN = re.compile(
    "(\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f)|"
    "[\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2061-\u206f\ufe00-\ufe0f\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_BLANKS = re.compile("[\u2800\u3164\uffa0]")
_JOINING = "[\u0600-\u0dff\u2190-\u2bff\U0001f000-\U0001faff]"  # Arabic to Sinhala, and emoji
_IDLE_JOINER = re.compile(f"(?<!{_JOINING})[\u200c\u200d]|[\u200c\u200d](?!{_JOINING})")
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv", "md", "phd", "rn", "esq")
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u02bc\u00b4`\u2010\u2011\u2012\u2013\u2014", "'''''-----")


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Text that is too long for a name is left as it is: the work grows with the square of its accents."""
    return unicodedata.normalize(form, text) if len(text) <= MAX_DECOMPOSED else text


def tidy(text: str) -> str:
    if text.isascii():
        return " ".join(text.split())
    return normalized("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def checked_name(text: str) -> str:
    """Clients send back the names that they have read, so this can never become stricter."""
    name = tidy(text)
    if not name:
        raise ValueError("A name cannot be empty")
    if len(name) > MAX_CHARACTERS or len(name.encode(errors="replace")) > MAX_BYTES:
        raise ValueError(_TOO_LONG)
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise ValueError("A name cannot hold control characters")
    return name


def checked_new_name(text: str) -> str:
    """For a player who joins the roster or is renamed."""
    name = checked_name(text)
    if _shows_nothing(name):
        raise ValueError("A name cannot be empty")
    if len(match_key(name)) > MAX_DECOMPOSED:  # one ligature can stand for eighteen letters
        raise ValueError(_TOO_LONG)
    return name


def check_visible(text: str | None, before: str | None, field: str) -> None:
    """For a name, title or label that is being stored. One that an earlier release took may stay."""
    if text is not None and text != before and _shows_nothing(text):
        raise Impossible("This would show as empty. Type something that can be seen.", field)


def _shows_nothing(text: str) -> bool:
    return all(unicodedata.category(c) in ("Mn", "Me", "Cf", "Zs") for c in match_key(text))


Name = Annotated[str, AfterValidator(checked_name), Field(description="At most 80 characters and 160 bytes.")]


def person_key(name: str) -> str:
    """Equal too for “Lee, Ann” and “Ann Lee”."""
    return match_key(first_name_first(name))


def match_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, apostrophes, Unicode form or what is unseen."""
    plain = tidy(_as_seen(name)).translate(_PLAIN_MARKS).casefold()
    # In two steps, so that text which the first has made long is spared the second.
    return normalized("NFKC", normalized("NFKD", plain)).casefold()


def _as_seen(name: str) -> str:
    if name.isascii():
        return name
    shown = _UNSEEN.sub(r"\1", _BLANKS.sub(" ", _INVISIBLE.sub("", name)))
    return _IDLE_JOINER.sub("", shown)


def unaccented(name: str) -> str:
    if name.isascii():
        return name.lower()
    decomposed = normalized("NFKD", match_key(name)[:MAX_DECOMPOSED])
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def first_name_first(name: str) -> str:
    """Ida Marsh for "Marsh, Ida". Any other name is left as it is."""
    last, _, first = (part.strip() for part in name.partition(","))
    if not (last and first) or "," in first or first.lower().rstrip(".") in _SUFFIXES:
        return name
    return f"{first} {last}"


@lru_cache(maxsize=4096)  # one page sorts the same names for each of its boards
def alphabetical(name: str) -> tuple[str, str]:
    return unaccented(name), name


def slug(text: str, length: int = 40) -> str:
    return "-".join(re.findall("[a-z0-9]+", unaccented(text).replace("'", "")))[:length].strip("-")


def numberings(name: str) -> Iterator[str]:
    """Mary Smith, Mary Smith (2), and so on."""
    stem = unnumbered(name)[: MAX_CHARACTERS - 7].encode()[: MAX_BYTES - 7].decode(errors="ignore").strip()
    return chain([name], (f"{stem} ({number})" for number in count(2)))


def unnumbered(name: str) -> str:
    return re.sub(r" \([0-9]{1,4}\)$", "", name)


def rewording(names: Mapping[str, str]) -> Callable[[str], str]:
    """Puts other words for whole names in a text. The longest name wins, so Ann Lee is not Ann."""
    by_key = {name.casefold(): words for name, words in names.items()}
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

    def reworded(found: re.Match[str]) -> str:
        words = by_key.get(found[0].casefold(), found[0])
        return found[0] if words.casefold() == found[0].casefold() else words

    return lambda text: pattern.sub(reworded, text) if names else text
