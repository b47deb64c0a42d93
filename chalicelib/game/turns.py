"""A table's round, roll by roll: what the dice are worth, whose turn it is, the bell, and the roll-off."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.game.rules import Face, HouseRules


class Score(NamedTuple):
    kind: Literal["miss", "hit", "mini_bunco", "bunco", "wipeout"]
    points: int
    rolls_again: bool


def score_roll(dice: Sequence[int], target: int, rules: HouseRules, called: bool = True) -> Score:
    hits = dice.count(target)
    if hits == 3 and (called or not rules.must_call):
        return Score("bunco", rules.bunco_points, True)
    if hits:
        return Score("hit", hits, True)
    if len(set(dice)) > 1:
        return Score("miss", 0, False)
    if rules.wipeout and dice[0] == 1:
        return Score("wipeout", 0, False)
    return Score("mini_bunco", rules.mini_bunco_points, not rules.mini_bunco_ends_turn)


Side = Literal["a", "b"]
Seat = Literal["a1", "b1", "a2", "b2"]
DICE_ORDER: tuple[Seat, ...] = ("a1", "b1", "a2", "b2")
MAX_ROLLS = 500


class Roll(Model):
    seat: Seat
    dice: list[Face] = Field(min_length=1, max_length=3)
    called: Flag = True


def pack(rolls: Sequence[Roll]) -> str:
    """Such as `a1114 b1222?`: the seat, the dice, and a mark if it was not called."""
    return " ".join(map(_packed, rolls))


def unpack(text: str) -> list[Roll]:
    return list(map(_unpacked, text.split()))


def _packed(roll: Roll) -> str:
    text = roll.seat + "".join(map(str, roll.dice))
    return text if roll.called else text + "?"


def _unpacked(text: str) -> Roll:
    dice = [int(face) for face in text[2:].rstrip("?")]
    return Roll.model_validate({"seat": text[:2], "dice": dice, "called": not text.endswith("?")})


class Play:
    """The state of one table while the dice go round."""

    def __init__(self, rules: HouseRules, target: int, head_table: bool) -> None:
        self._rules = rules
        self._target = target
        self._has_bell = head_table and not rules.timed_rounds
        self._rolls = 0
        self.turn: Seat | None = None
        self.points = {"a": 0, "b": 0}
        self.buncos: Counter[str] = Counter()
        self.mini_buncos: Counter[str] = Counter()

    @property
    def bell_has_rung(self) -> bool:
        return self._has_bell and max(self.points.values()) >= self._rules.bell_points

    def roll(self, roll: Roll) -> None:
        self._check(roll)
        score = score_roll(roll.dice, self._target, self._rules, roll.called)
        side = roll.seat[0]
        self.points[side] = 0 if score.kind == "wipeout" else self.points[side] + score.points
        if score.kind == "bunco":
            self.buncos[roll.seat] += 1
        elif score.kind == "mini_bunco":
            self.mini_buncos[roll.seat] += 1
        left = DICE_ORDER[(DICE_ORDER.index(roll.seat) + 1) % 4]
        self.turn = roll.seat if score.rolls_again else left
        self._rolls += 1

    def _check(self, roll: Roll) -> None:
        name, field = f"Roll {self._rolls + 1}", f"rolls.{self._rolls}"
        if len(roll.dice) != 3:
            raise Impossible(f"{name} needs three dice.", field)
        if self.bell_has_rung:
            raise Impossible(f"{name} comes after the bell, which ended the round.", field)
        if self.turn not in (None, roll.seat):
            raise Impossible(f"{name} is by {roll.seat}, but it is {self.turn}'s turn.", field)


def roll_off_size(rules: HouseRules) -> int:
    return 2 if rules.roll_off == "team" else 4


def roll_off_leader(attempt: Sequence[Roll], target: int, rules: HouseRules) -> Side | None:
    """Who wins one attempt at breaking a tie; None when it is level again."""
    scores = {"a": 0, "b": 0}
    for roll in attempt:
        three = len(roll.dice) == 3
        points = (
            score_roll(roll.dice, target, rules, roll.called).points if three else roll.dice.count(target)
        )
        scores[roll.seat[0]] += points
    if scores["a"] == scores["b"]:
        return None
    return "a" if scores["a"] > scores["b"] else "b"


def roll_off_winner(rolls: Sequence[Roll], target: int, rules: HouseRules) -> Side:
    size = roll_off_size(rules)
    for start in range(0, len(rolls), size):
        attempt = rolls[start : start + size]
        _check_attempt(attempt, start, rules)
        if leader := roll_off_leader(attempt, target, rules):
            if (end := start + size) < len(rolls):
                raise Impossible(
                    f"Roll-off roll {end + 1} comes after the tie was broken.", f"roll_off.{end}"
                )
            return leader
    raise Impossible("The roll-off is still level. Roll again until it is broken.", "roll_off")


def _check_attempt(attempt: Sequence[Roll], start: int, rules: HouseRules) -> None:
    by_team = rules.roll_off == "team"
    rollers = {roll.seat[0] if by_team else roll.seat for roll in attempt}
    dice = {len(roll.dice) for roll in attempt}
    if len(rollers) != roll_off_size(rules) or dice != {3 if by_team else 1}:
        form = "each team rolls three dice once" if by_team else "each player rolls one die"
        raise Impossible(f"From roll-off roll {start + 1}: in this club {form}.", f"roll_off.{start}")
