import pytest

from chalicelib.core.lookalikes import Lookalikes
from chalicelib.core.names import checked_name, match_key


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
