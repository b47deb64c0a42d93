"""House rules. The defaults are the standard game."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Cents, Flag, Model
from chalicelib.core.names import checked_new_name
from chalicelib.game.limits import MAX_ROUNDS
from chalicelib.game.prize_list import MAX_PRIZES, Label, Percent, Prize, check_prize_list, standard_prizes

Face = Annotated[int, Field(strict=True, ge=1, le=6)]
Value = Annotated[int, Field(strict=True, ge=1, le=100)]
Moving = Literal["ladder", "winners_move", "losers_move", "up_and_down"]
# The rules that are about money, which an evening's hostess may change too.
PRIZE_RULES = frozenset(
    {
        "prizes",
        "buy_in_cents",
        "tied_prizes",
        "one_prize_each",
        "fixed_prizes",
        "round_to_cents",
        "hold_back_cents",
        "hold_back_percent",
        "cause",
    }
)


class HouseRules(Model):
    targets: list[Face] = Field([1, 2, 3, 4, 5, 6], min_length=1, max_length=MAX_ROUNDS)
    bunco_points: Value = 21
    mini_bunco_points: Value = 5
    bell_points: Value = 21
    timed_rounds: Flag = Field(False, description="A timer ends the round, not the head table.")
    mini_bunco_ends_turn: Flag = False
    wipeout: Flag = Field(False, description="Three ones zero the team's round, unless ones are the target.")
    must_call: Flag = Field(True, description="A bunco that is not called scores three single hits.")
    ties: Literal["roll_off", "stand"] = "roll_off"
    roll_off: Literal["team", "each"] = Field("team", description="Three dice a team, or one die a player.")
    moving: Moving = "ladder"
    ghost_buncos: Literal["partner", "nobody"] = "partner"
    prizes: list[Prize] = Field(default_factory=standard_prizes, max_length=MAX_PRIZES)
    buy_in_cents: Cents = 0
    tied_prizes: Literal["split", "roll_off"] = "split"
    one_prize_each: Flag = False
    fixed_prizes: Literal["scale", "exact"] = Field(
        "exact",
        description="Fixed sums are paid exactly, or scaled to use up the pot. With a cause, exactly.",
    )
    round_to_cents: Annotated[int, Field(strict=True, ge=1, le=10_000)] = Field(
        1, description="Each payout is rounded down to a multiple: 100 for whole dollars."
    )
    hold_back_cents: Cents = Field(0, description="Kept from the pot for each person who came.")
    hold_back_percent: Percent = Field(0, description="A share of the pot that is kept.")
    cause: Label | None = Field(None, description="What the kept money is for. Without it: the kitty.")

    def edited(self, sent: "HouseRules") -> "HouseRules":
        """With the rules that were sent."""
        rules = self.but(**sent.given())
        if (rules.cause, rules.fixed_prizes) == (self.cause, self.fixed_prizes):
            return rules
        if rules.cause and sent.given().get("fixed_prizes") == "scale":
            raise Impossible(
                f"Scaled prizes use up the pot, and leave nothing for {rules.cause}. Pay them exactly.",
                "rules.fixed_prizes",
            )
        return rules.sparing_the_cause()

    def sparing_the_cause(self) -> "HouseRules":
        return self.but(fixed_prizes="exact") if self.cause else self

    def without_money(self) -> "HouseRules":
        prizes = [prize.but(cents=None, percent=None) for prize in self.prizes]
        return self.but(prizes=prizes, buy_in_cents=0, hold_back_cents=0, hold_back_percent=0, cause=None)

    def target(self, round_number: int) -> int:
        if not 1 <= round_number <= len(self.targets):
            raise Impossible(
                f"This night's game has {len(self.targets)} rounds, so there is no round {round_number}.",
                "round",
            )
        return self.targets[round_number - 1]


def check_prizes(rules: HouseRules) -> HouseRules:
    check_prize_list(rules.prizes)
    for prize in rules.prizes:
        _check_label(prize.name, "A prize's name")
        _check_label(prize.gift, "A gift")
    _check_label(rules.cause, "The cause")
    return rules


def _check_label(text: str | None, what: str) -> None:
    if text is None:
        return
    try:
        checked_new_name(text)
    except ValueError:
        raise ValueError(f"{what} must be short text that can be seen") from None
    if len(text.splitlines()) > 1:
        raise ValueError(f"{what} must be one line")


# For request bodies. What is stored is never judged again.
SensibleRules = Annotated[HouseRules, AfterValidator(check_prizes)]
