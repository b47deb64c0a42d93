"""A name without its surname. Where it is unclear which part that is, less is shown."""

import re
import unicodedata

NAMELESS = "Player"
_NOT_A_SURNAME = frozenset({"jr", "jnr", "sr", "snr", "ii", "iii", "iv", "phd", "md", "rn", "esq", "sub"})
# A remark in brackets, or the rest of an email address.
_ASIDE = re.compile(r"(?<=.)(?:[(\[{\uff08][^)\]}\uff09]*[)\]}\uff09]?|@\S*)")
_COMMA = re.compile("[,;\u060c\u3001\uff0c]")
_WITHIN_A_WORD = "-'\u2019\u200c\u200d"


def with_initial(name: str) -> str:
    words = _given_name_first(_ASIDE.sub(" ", name))
    spelt = [word for word in words if not _is_east_asian(word)]
    if spelt:
        return _shortened(spelt)
    if words:
        # The surname comes first and may be one character, so an initial would be all of it.
        return "…" + max(reversed(words), key=lambda word: min(len(word), 2))[-1]
    return NAMELESS


def _shortened(words: list[str]) -> str:
    if len(words) == 1 and "-" in words[0]:  # Mary-Jane, or Smith-Jones
        first, *_, last = words[0].split("-")
        return f"{_initial(first)} {_initial(last)}"
    if len(words) == 1:
        words = _split_at_capitals(words[0])
    first, last = words[0], words[-1]
    if len(words) == 1:
        return first
    may_be_a_surname = first.isupper() and not last.isupper()  # LEE Ann
    if len(first) == 1 or may_be_a_surname:
        first = _initial(first)
    return f"{first} {_initial(last)}"


def _given_name_first(name: str) -> list[str]:
    parts = [words for part in _COMMA.split(name) if (words := _words(part))]
    if len(parts) > 1:  # Lee, Ann
        return [parts[1][0], parts[0][0]]
    return parts[0] if parts else []


def _words(text: str) -> list[str]:
    spaced = "".join(c if _is_letter(c) or c in _WITHIN_A_WORD else " " for c in text)
    trimmed = [word.strip(_WITHIN_A_WORD) for word in spaced.split()]
    words = [word for word in trimmed if word]
    while words and words[-1].casefold() in _NOT_A_SURNAME:
        words.pop()
    return words


def _split_at_capitals(word: str) -> list[str]:
    """AnnLee and JNguyen are two words."""
    for index in range(1, len(word)):
        starts_a_word = word[index - 1].islower() or word[index + 1 : index + 2].islower()
        if word[index].isupper() and starts_a_word:
            return [word[:index], word[index:]]
    return [word]


def _initial(word: str) -> str:
    return word[0].upper() + "."


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def _is_east_asian(word: str) -> bool:
    return any(unicodedata.east_asian_width(character) == "W" for character in word)
