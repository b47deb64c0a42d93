"""House rules. The defaults are the standard game."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Cents, Flag, Model
from chalicelib.game.limits import MAX_ROUNDS

Face = Annotated[int, Field(strict=True, ge=1, le=6)]
Value = Annotated[int, Field(strict=True, ge=1, le=100)]
Moving = Literal["ladder", "winners_move", "losers_move", "up_and_down"]
Category = Literal[
    "most_wins", "most_buncos", "most_losses", "most_mini_buncos", "high_score", "traveller", "door_prize"
]

CATEGORY_TITLES: dict[Category, str] = {
    "most_wins": "Most wins",
    "most_buncos": "Most buncos",
    "most_losses": "Most losses",
    "most_mini_buncos": "Most mini buncos",
    "high_score": "High score",
    "traveller": "Traveller",
    "door_prize": "Door prize",
}


class Prize(Model):
    category: Category
    cents: Cents | None = Field(None, description="A fixed sum.")
    percent: Annotated[int, Field(strict=True, ge=0, le=100)] | None = Field(
        None, description="A share of the pot."
    )


def _standard_prizes() -> list[Prize]:
    return [Prize(category="most_wins"), Prize(category="most_buncos"), Prize(category="most_losses")]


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
    prizes: list[Prize] = Field(default_factory=_standard_prizes, max_length=len(CATEGORY_TITLES))
    buy_in_cents: Cents = 0
    tied_prizes: Literal["split", "roll_off"] = "split"
    one_prize_each: Flag = False

    def target(self, round_number: int) -> int:
        if not 1 <= round_number <= len(self.targets):
            raise Impossible(
                f"This evening's game has {len(self.targets)} rounds, so there is no round {round_number}.",
                "round",
            )
        return self.targets[round_number - 1]


def check_prizes(rules: HouseRules) -> HouseRules:
    if len({prize.category for prize in rules.prizes}) < len(rules.prizes):
        raise ValueError("List each prize once")
    shares = [prize.percent for prize in rules.prizes if prize.percent is not None]
    if shares and any(prize.cents is not None for prize in rules.prizes):
        raise ValueError("Give the prizes either fixed sums or shares of the pot, not both")
    if shares and sum(shares) != 100:
        raise ValueError(f"The shares of the pot add up to {sum(shares)} per cent, not 100")
    return rules


# For request bodies. What is stored is never judged again.
SensibleRules = Annotated[HouseRules, AfterValidator(check_prizes)]
