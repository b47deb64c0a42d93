from datetime import date, timedelta
from itertools import combinations
from random import Random

from chalicelib.club import details
from chalicelib.club.summaries import Best, Summary
from chalicelib.club.tallies import Totals
from chalicelib.store import kinds
from chalicelib.store.addresses import Life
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
    assert len(encode(kinds.SUMMARY.of(Life("club")), summary).body) < MAX_BODY_BYTES


def test_the_largest_detail_fits_an_item():
    dice = Random(1)
    players = sorted(dice.randbytes(20).hex() for _ in range(400))
    pairs = dice.sample(list(combinations(players, 2)), details.MAX_OPPONENT_PAIRS)
    counted = {pair: details.Together(*dice.choices(range(4), k=3)) for pair in pairs}
    rows = details._packed(counted, players)
    detail = details.NightDetail(basis="", players=players, partner_rows=rows, opponent_rows=rows)
    assert len(encode(kinds.DETAIL.of(Life("club")), detail).body) < MAX_BODY_BYTES
    assert detail.duo_wins() == {pair: each.wins for pair, each in counted.items() if each.wins}
    first = players[0]
    assert detail.opponents_of(first) == {b: each for (a, b), each in counted.items() if a == first}
