import pytest

from chalicelib.club.cards import Card, imbalance


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ([(4, 2), (2, 4), (3, 3), (3, 3)], None),
        ([(6, 0), (3, 3), (3, 3)], None),  # the ghost lost all six
        ([(4, 2), (4, 2), (3, 3), (3, 3)], "14 wins but 10 losses"),
        ([(6, 0), (6, 0), (3, 3)], "do not balance"),
        ([(4, 4), (2, 2), (3, 3), (3, 3)], "have 6 rounds, but 0's has 8, 1's has 4"),
        ([(33, 3), (3, 3), (3, 3), (3, 3), (3, 3), (3, 3)], "48 wins but 18 losses"),
    ],
)
def test_cards_balance_with_ghosts_allowed_for(scores, words):
    found = imbalance(
        {str(n): Card(wins=wins, losses=losses, buncos=0) for n, (wins, losses) in enumerate(scores)}
    )
    assert words in found if words else found is None
