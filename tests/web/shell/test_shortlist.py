import re

import pytest

from tests.support.service import ok, page_table, words

NAMES = [f"Player {number:02}" for number in range(1, 30)] + ["Zoë Lastly"]


@pytest.fixture
def club(laptop):
    """Thirty cards, the best first."""
    club = laptop.new_club(names=NAMES, public=True, initials_in_public=True)
    club.evening()
    for losses, name in enumerate(NAMES):
        club.card(name, 30 - losses, losses)
    return club


@pytest.mark.parametrize("path", ["/standings/2026-03", "/records"])
def test_a_long_table_shows_the_leaders_and_the_reader_and_folds_the_whole(club, path):
    hers = ok(club.post("/keys", {"kind": "member", "player": club.ids["Zoë Lastly"]}), 201)["key"]
    page = club.page(path, key=hers).text
    on_screen = re.sub('<tr class="on-paper">.*', "", page)
    assert list(page_table(on_screen)) == [*NAMES[:10], "Zoë Lastly you"]
    assert list(page_table(re.sub('<tr class="mine screen-only">.*', "", page))) == NAMES[:24]
    assert all(name in page.partition("<summary>All 30 players")[2] for name in NAMES)


def test_a_name_is_found_by_any_part_that_the_reader_may_see(club):
    found = page_table(club.page("/standings/2026-03?find=last+ZOE").text)
    assert {name: row["#"] for name, row in found.items()} == {"Zoë Lastly": "30"}
    assert "No name here has “last”" in club.page("/standings/2026-03?find=last", key=None).text
    assert "<i>" not in club.page("/records?find=<i>").text
    assert "Find Zoë Lastly All 30 players" in words(club.page("/awards/2026?find=zoe").text)


def test_a_table_has_no_column_that_the_club_does_not_keep(club):
    columns = list(page_table(club.page("/standings/2026-03").text)["Player 01"])
    assert columns == ["#", "Player", "Wins", "Buncos", "Losses", "Win rate", "Nights"]


@pytest.mark.parametrize("typed", ["soren", "LUKASZ", "isik", "obrien", "o’brien", "Søren"])
def test_a_name_is_found_as_it_is_typed_on_a_plain_keyboard(club, typed):
    club.add(name := "Søren Łukasz Iş\u0131k O'Brien")
    club.card(name, 0, 30)
    page = club.page(f"/standings/2026-03?find={typed}").text
    assert list(page_table(page)) == [name]
    assert f"Only names with “{typed}” are shown" in words(page)  # on paper, which has no search box


def test_a_fold_says_which_tie_it_cuts_and_what_its_winners_did(club):
    assert "players in all" not in club.page("/standings/2026-03").text
    club.evening("april", "2026-04-11")
    for name in NAMES[:13]:
        club.card(name, 5, 1, evening="april")
    for name in NAMES[13:]:
        club.card(name, 1, 5, evening="april")
    assert "13 players in all have 5 wins." in club.page("/standings/2026-04").text
    assert "See all 13 winners: 5 wins<" in club.page("/awards/2026-04").text
