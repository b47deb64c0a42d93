import pytest

from chalicelib.club.roster import Player


def test_a_misspelt_field_fails_instead_of_being_dropped():
    assert Player(name="Ann").but(sub=True).status == "sub"
    with pytest.raises(TypeError, match="Player has no field staus"):
        Player(name="Ann").but(staus="sub")
