"""Play a round with dice, by the same engine that judges one."""

from collections.abc import Sequence
from random import Random

from chalicelib.game.results import Report, Team
from chalicelib.game.rules import HouseRules
from chalicelib.game.seating import Seats
from chalicelib.game.turns import DICE_ORDER, MAX_ROLLS, Play, Roll, roll_off_leader, roll_off_size

TIMED_ROLLS = 60


def play_round(seating: Sequence[Seats], rules: HouseRules, round_number: int, dice: Random) -> list[Report]:
    target = rules.target(round_number)
    plays = [Play(rules, target, head_table=table == 0) for table in range(len(seating))]
    rolls: list[list[Roll]] = [[] for _ in seating]
    while not plays[0].bell_has_rung and len(rolls[0]) < (TIMED_ROLLS if rules.timed_rounds else MAX_ROLLS):
        for play, rolled in zip(plays, rolls, strict=True):
            rolled.append(Roll(seat=play.turn or "a1", dice=_throw(3, dice)))
            play.roll(rolled[-1])
    return [
        Report(
            a=Team(players=seats[:2]),
            b=Team(players=seats[2:]),
            rolls=rolled,
            roll_off=_roll_off(rules, target, dice) if _must_roll_off(play, rules) else None,
        )
        for seats, play, rolled in zip(seating, plays, rolls, strict=True)
    ]


def _throw(count: int, dice: Random) -> list[int]:
    return dice.choices(range(1, 7), k=count)


def _must_roll_off(play: Play, rules: HouseRules) -> bool:
    return play.points["a"] == play.points["b"] and rules.ties == "roll_off"


def _roll_off(rules: HouseRules, target: int, dice: Random) -> list[Roll]:
    rolls: list[Roll] = []
    count = 3 if rules.roll_off == "team" else 1
    while True:
        attempt = [Roll(seat=seat, dice=_throw(count, dice)) for seat in DICE_ORDER[: roll_off_size(rules)]]
        rolls += attempt
        if roll_off_leader(attempt, target, rules):
            return rolls
