from datetime import date, timedelta
from itertools import combinations
from random import Random

from chalicelib.club import summaries
from chalicelib.club.summaries import Best, Summary
from chalicelib.club.tallies import Totals
from chalicelib.game.limits import MAX_GAMES, MAX_ROUNDS
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation
from chalicelib.store.formats import MAX_BODY_BYTES, encode


def test_the_largest_summary_fits_an_item():
    dice = Random(1)
    players = [dice.randbytes(6).hex() for _ in range(2000)]
    nights = [(date(2000, 1, 1) + timedelta(n), dice.randbytes(18).hex()) for n in range(4000)]
    bests = {
        measure: {player: Best(dice.randrange(99), *dice.choice(nights)) for player in players}
        for measure in ("wins", "buncos", "losses", "streak")
    }
    totals = {player: Totals(*dice.sample(range(9999), 7)) for player in players}
    counts = {player: dice.randrange(99) for player in players}
    summary = Summary(players=totals, bests=bests, prizes=counts, hosted=counts)
    assert len(encode(kinds.SUMMARY.of(Generation("club")), summary).body) < MAX_BODY_BYTES


def test_the_largest_detail_fits_an_item():
    def counted(how_many):
        pairs = {}
        for one, other in dice.sample(list(combinations(players, 2)), how_many):
            pairs.setdefault(one, {})[other] = summaries.Together(*dice.choices(range(4), k=3))
        return pairs

    dice = Random(1)
    players = sorted("p" + dice.randbytes(4).hex() for _ in range(400))
    most = summaries.MAX_OPPONENT_PAIRS
    detail = summaries.NightDetail(partners=counted(200 * MAX_GAMES * MAX_ROUNDS), opponents=counted(most))
    assert len(encode(kinds.DETAIL.of(Generation("club")), detail).body) < MAX_BODY_BYTES
    first, last = players[0], players[-1]
    assert detail.opponents_of(first) == detail.opponents[first]
    for other, hers in detail.opponents_of(last).items():
        assert (hers.rounds, hers.losses, hers.wins) == detail.opponents[other][last]
