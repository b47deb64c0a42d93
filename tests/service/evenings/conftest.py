import pytest


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.add("Meg", "Nan")
    return club
