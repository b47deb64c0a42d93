from datetime import date
from random import Random

import pytest

from tests.support.service import ok
from tests.support.shapes import SHAPES, Writer
from tests.support.sheets import workbook

NAMES = ["Mabel Orr", "Sybil Kane", "June", "Hilda Voss", "Zoë Park", "April", "Gwen Tull"]


def random_league(random):
    league = {}
    for month in sorted(random.sample(range(1, 8), random.randint(2, 4))):
        wins = {name: random.randint(1, 11) for name in random.sample(NAMES, random.randint(4, 7))}
        league[date(2026, month, random.randint(13, 19))] = {
            name: (won, 12 - won, random.randrange(4)) for name, won in wins.items()
        }
    return league


def random_workbook(shape, seed):
    random = Random(f"{shape.__name__} {seed}")
    league = random_league(random)
    tabs = list(shape(Writer(league, random)).items())
    if random.random() < 0.5:
        tabs.append(("Phones", [["Name", "Phone"], ["Mabel Orr", "555-0101"]]))
    random.shuffle(tabs)
    margin = [""] * random.randrange(2)
    return league, workbook(**{tab: [margin + row for row in rows] for tab, rows in tabs})


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shape", SHAPES)
def test_a_league_in_any_shape_gives_its_standings(laptop, shape, seed):
    league, file = random_workbook(shape, seed)
    club = laptop.new_club(names=())
    ok(club.post("/imports", file))
    for day, cards in league.items():
        players = club.standings(f"{day:%Y-%m}")["players"]
        assert {each["name"]: (each["wins"], each["losses"], each["buncos"]) for each in players} == cards
