import pytest

from chalicelib.sheets.problems import Problem
from chalicelib.web.imports.questions import CONTROLS


@pytest.mark.parametrize(("suggestions", "offered"), [(["Ada"], True), (["Ada", "Ida"], False)])
def test_a_name_on_the_roster_is_not_offered_as_a_new_player(suggestions, offered):
    problem = Problem(kind="name", line=2, message="", fix="", value="Ida", suggestions=suggestions)
    (control,) = CONTROLS["name"](problem, None)
    assert ("Ida is a new player" in dict(control.choices).values()) == offered
