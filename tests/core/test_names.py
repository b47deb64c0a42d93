import unicodedata

import pytest

from chalicelib.core.lookalikes import NAMES_AN_ENTRY, Lookalikes
from chalicelib.core.names import checked_name, checked_new_name, match_key


@pytest.mark.parametrize(
    "other", ["  RENÉE  O'NEIL ", "Rene\u0301e\u00a0O’Neil", "\ufeffRenée O\u02bcNeil\u200b"]
)
def test_names_match_whatever_their_case_spacing_and_form(other):
    assert match_key(other) == match_key("Renée O'Neil")


@pytest.mark.parametrize("name", [" ", "x" * 81, "語" * 54, "a\x00b", "a\ud800"])
def test_a_name_that_cannot_be_kept_is_refused(name):
    with pytest.raises(ValueError, match="A name can"):
        checked_name(name)


@pytest.mark.parametrize(
    ("name", "alike"),
    [
        ("Syybil", ["Sybil"]),
        ("Sybli", ["Sybil"]),
        ("Mab", ["Mabel"]),
        ("Mabel Jones", ["Mabel"]),
        ("Renee", ["Renée"]),
        ("Guest 2", []),
        ("Amy", []),
    ],
)
def test_near_misses_are_found(name, alike):
    assert Lookalikes(["Sybil", "Mabel", "Renée", "Guest 1", "Ann"]).of(name) == alike


@pytest.mark.parametrize("unseen", "\u061c\ufe0f\u034f\u200c\u200d\u2063\u3164\u2800\u115f\U000e0041")
def test_what_cannot_be_seen_makes_neither_another_name_nor_a_name(unseen):
    assert match_key(f"{unseen}Ann{unseen} Lee {unseen}") == match_key("Ann Lee")
    with pytest.raises(ValueError, match="empty"):
        checked_new_name(unseen * 2)
    assert checked_name(unseen) == unseen, "a stored name must still be read"


def flag(region):
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ann \u2764\ufe0f", "Ann"),
        ("\U0001f469\u200d\U0001f4bb", "\U0001f469\U0001f4bb"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u0639\u0644\u06cc\u0631\u0636\u0627"),
        ("Ann " + flag("gbsct"), "Ann " + flag("gbwls")),
    ],
)
def test_emoji_and_joiners_are_spelling(name, other):
    assert checked_new_name(name) == name
    assert match_key(name) != match_key(other)


def test_the_longest_name_may_come_with_its_accents_apart():
    assert checked_new_name(unicodedata.normalize("NFD", "\u01d6" * 80)) == "\u01d6" * 80


def test_a_crowd_of_alike_names_gives_each_only_a_few():
    names = [f"Guest {chr(0x4E00 + number)}" for number in range(500)]
    assert 0 < len(Lookalikes(names).of(names[-1])) <= NAMES_AN_ENTRY
