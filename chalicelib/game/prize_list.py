"""The prizes that a club offers."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from chalicelib.core.model import Cents, Id, Model

MAX_PRIZES = 30
MAX_LABEL = 60
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]
Label = Annotated[str, Field(max_length=MAX_LABEL)]
PrizeId = Annotated[str, Field(pattern=r"^[a-z0-9_-]+$", max_length=60)]
Category = Literal[
    "most_wins",
    "most_buncos",
    "most_losses",
    "most_mini_buncos",
    "high_score",
    "low_score",
    "traveller",
    "door_prize",
    "fifty_fifty",
    "recorded",
    "draw",
]
TiedPrizeId = Literal[
    Category,
    "most_wins_2",
    "most_wins_3",
    "most_buncos_2",
    "most_buncos_3",
    "most_losses_2",
    "most_losses_3",
    "most_mini_buncos_2",
    "most_mini_buncos_3",
    "high_score_2",
    "high_score_3",
]

CATEGORY_TITLES: dict[Category, str] = {
    "most_wins": "Most wins",
    "most_buncos": "Most buncos",
    "most_losses": "Most losses",
    "most_mini_buncos": "Most mini buncos",
    "high_score": "High score",
    "low_score": "Lowest score",
    "traveller": "Traveller",
    "door_prize": "Door prize",
    "fifty_fifty": "50/50",
    "recorded": "Special prize",
    "draw": "Lucky draw",
}
PLACE_TITLES = {1: "", 2: ", second place", 3: ", third place"}
# The ranked categories, and the figure of a player's that each goes by.
MEASURES: dict[Category, str] = {
    "most_wins": "wins",
    "most_buncos": "buncos",
    "most_losses": "losses",
    "most_mini_buncos": "mini_buncos",
    "high_score": "points",
}
# These are written down on the night, so there is nobody to pass them down to.
WRITTEN_DOWN: tuple[Category, ...] = ("traveller", "door_prize", "recorded", "draw")
REPEATABLE: tuple[Category, ...] = ("recorded", "draw")


class Prize(Model):
    category: Category
    cents: Cents | None = Field(None, description="A fixed sum.")
    percent: Percent | None = Field(None, description="A share of the pot, after what is held back.")
    name: Label | None = Field(None, description="The club's own name for it.")
    place: Annotated[int, Field(strict=True, ge=1, le=3)] = Field(1, description="In a ranked category.")
    gift: Label | None = Field(None, description="A thing to win. Without an amount, it takes no money.")
    among: Literal["everyone", "no_prize"] = Field("everyone", description="Who is in a draw.")
    tag: Id | None = Field(None, description="Tells several recorded prizes, or several draws, apart.")

    @property
    def id(self) -> str:
        """Roll-offs, recorded winners and draws go by this, so a new name loses none of them."""
        if self.tag:
            return f"{self.category}_{self.tag}"
        if self.place > 1:
            return f"{self.category}_{self.place}"
        return self.category

    @property
    def title(self) -> str:
        return self.name or CATEGORY_TITLES[self.category] + PLACE_TITLES[self.place]

    @property
    def is_gift_only(self) -> bool:
        return bool(self.gift) and not self.cents and not self.percent


def standard_prizes() -> list[Prize]:
    return [Prize(category="most_wins"), Prize(category="most_buncos"), Prize(category="most_losses")]


def main_category(prizes: Sequence[Prize]) -> Category | None:
    """The one that a final decides: most wins, or else the first that is ranked."""
    ranked = [prize.category for prize in prizes if prize.category in MEASURES]
    if "most_wins" in ranked:
        return "most_wins"
    return next(iter(ranked), None)


def check_prize_list(prizes: Sequence[Prize]) -> None:
    for prize in prizes:
        _check_prize(prize, prizes)
    shares = [prize.percent for prize in prizes if prize.percent is not None]
    if shares and any(prize.cents is not None for prize in prizes):
        raise ValueError("Give the prizes either fixed sums or shares of the pot, not both")
    if shares and sum(shares) != 100:
        raise ValueError(f"The shares of the pot add up to {sum(shares)} per cent, not 100")


def _check_prize(prize: Prize, prizes: Sequence[Prize]) -> None:
    if sum(other.id == prize.id for other in prizes) > 1:
        if prize.category in REPEATABLE:
            raise ValueError("List each prize once. Give each recorded prize and each draw its own `tag`")
        raise ValueError(f"List each prize once. {prize.but(name=None).title} is there twice")
    if prize.tag and prize.category not in REPEATABLE:
        raise ValueError(f"{prize.title} cannot have a `tag`. Only recorded prizes and draws do")
    if prize.among != "everyone" and prize.category != "draw":
        raise ValueError(f"{prize.title} is not a draw, so it cannot have `among`")
    if prize.place > 1 and prize.category not in MEASURES:
        raise ValueError(f"{CATEGORY_TITLES[prize.category]} has no second or third place")
    places = {other.place for other in prizes if other.category == prize.category}
    if prize.place > 1 and prize.place - 1 not in places:
        raise ValueError(f"{prize.title} needs a prize for the place above it")
