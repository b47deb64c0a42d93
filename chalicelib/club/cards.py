"""Paper scorecards: each player's own totals for one evening, and what cannot be right on them."""

import math
from collections.abc import Collection, Mapping
from statistics import mode
from typing import Annotated

from pydantic import Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Editable, Model
from chalicelib.core.versions import History, Stamp
from chalicelib.core.wording import counted
from chalicelib.game.limits import MAX_TABLES, Count
from chalicelib.game.rules import HouseRules

MAX_CARDS = 4 * MAX_TABLES


class Card(Editable):
    read_only = frozenset({"player", "version", "etag", "recorded_at", "warnings"})

    wins: Count
    losses: Count
    buncos: Count
    ties: Count = 0
    mini_buncos: Count = 0
    points: Annotated[int, Field(strict=True, ge=0, le=999_999)] = 0


class SentCard(Card):
    losses: Count | None = Field(  # type: ignore[assignment]
        None, description="Without it: the rounds of the evening's `games` that she did not win or tie."
    )

    def completed(self, rounds: int | None, whose: str) -> Card:
        losses = self.losses
        if losses is None:
            if rounds is None:
                raise Impossible("Give her losses, or first say how many games the night has.", "losses")
            losses = rounds - self.wins - self.ties
            if losses < 0:
                won = counted(self.wins, "win") + f" and {counted(self.ties, 'tie')}" * bool(self.ties)
                raise Impossible(f"{whose} cannot have {won} in {counted(rounds, 'round')}.", "wins")
        return Card(**dict(self) | {"losses": losses})


class Cards(Model):
    players: dict[str, History[Card]] = {}
    whole: list[str] = []  # whose card had all the night's rounds when it was written

    def history(self, player: str) -> History[Card]:
        return self.players.get(player) or History[Card]()

    def current(self) -> dict[str, Card]:
        return {player: history.current for player, history in self.players.items() if history.current}

    def was_voided(self, player: str, card: Card) -> bool:
        return self.history(player).was_voided(lambda old: old == card)

    def recording(self, changes: Mapping[str, Card | None], stamp: Stamp) -> "Cards":
        players = self.players | {
            player: self.history(player).then(new, stamp) for player, new in changes.items()
        }
        if len(players) > MAX_CARDS:
            raise Impossible(f"A night can have at most {MAX_CARDS} cards.", "player")
        return self.but(players=players)


def describe_card(card: Card) -> str:
    always = [
        counted(card.wins, "win"),
        counted(card.losses, "loss", "losses"),
        counted(card.buncos, "bunco"),
    ]
    extras = ((card.ties, "tie"), (card.mini_buncos, "mini bunco"), (card.points, "point"))
    return ", ".join(always + [counted(number, noun) for number, noun in extras if number])


# About twice what the dice give, since a ghost's partner rolls for two.
BUNCOS_A_ROUND = 0.15
MINIS_TO_A_BUNCO = 5
TOO_RARE = 1e-5
POINTS_A_ROUND = 60
# In standard deviations. It is low, since a second look at the cards costs less than a wrong prize.
GHOSTS_LUCK = 1.5
SMALL_GAP = 6
NAMED_SUSPECTS = 3


def rounds_on(card: Card) -> int:
    return card.wins + card.losses + card.ties


def usual_rounds(cards: Mapping[str, Card]) -> int:
    return mode(map(rounds_on, cards.values()))


def odd_lengths(cards: Mapping[str, Card], part_time: Collection[str] = ()) -> list[str]:
    """Whoever came late or left early may have fewer rounds."""
    usual = usual_rounds(cards)
    odd = []
    for name, card in cards.items():
        rounds = rounds_on(card)
        if rounds > usual or (rounds < usual and name not in part_time):
            odd.append(f"{name}'s has {rounds}")
    if not odd:
        return []
    return [f"Most cards have {counted(usual, 'round')}, but {', '.join(odd)}."]


def imbalance(cards: Mapping[str, Card], part_time: Collection[str] = ()) -> list[str]:
    """Why these cannot be all the cards of one evening. Ghosts win and lose, but hand in no card."""
    wins = sum(card.wins for card in cards.values())
    losses = sum(card.losses for card in cards.values())
    ghosts = 3 if part_time else -len(cards) % 4
    ghost_rounds, gap = ghosts * usual_rounds(cards), abs(wins - losses)
    if gap > ghost_rounds:
        found = f"The cards do not balance: {wins} wins but {losses} losses."
    elif gap > max(GHOSTS_LUCK * math.sqrt(ghost_rounds), SMALL_GAP):
        more, fewer = ("lost", "won") if wins > losses else ("won", "lost")
        found = (
            f"The cards have {wins} wins but {losses} losses. "
            f"That is right only if ghosts {more} {gap} more rounds than they {fewer}."
        )
    else:
        return []
    if suspects := _balancing_if_swapped(cards, wins - losses, ghost_rounds):
        found += f" Wins and losses may be swapped on the card of {_likeliest(suspects)}."
    return [found]


def card_faults(name: str, card: Card, rules: HouseRules) -> list[str]:
    rounds, length = rounds_on(card), _round_length(rules)
    likely = BUNCOS_A_ROUND * length * rounds
    too_many = []
    if _is_too_rare(card.buncos, likely):
        too_many.append(counted(card.buncos, "bunco"))
    if _is_too_rare(card.mini_buncos, likely * MINIS_TO_A_BUNCO):
        too_many.append(counted(card.mini_buncos, "mini bunco"))
    from_buncos = card.buncos * rules.bunco_points + card.mini_buncos * rules.mini_bunco_points
    if card.points > from_buncos + POINTS_A_ROUND * length * (rounds + 1):
        too_many.append(counted(card.points, "point"))
    found = [f"{many} in {counted(rounds, 'round')}, which is very unlikely" for many in too_many]
    if 0 < card.points < from_buncos and not rules.wipeout:
        found.append(f"{counted(card.points, 'point')}, but her buncos and minis alone make {from_buncos}")
    if card.ties and rules.ties == "roll_off":
        found.append(f"{counted(card.ties, 'tie')}, but ties are rolled off on this night")
    return [f"{name}'s card has {fault}." for fault in found]


def without_points(cards: Mapping[str, Card], rules: HouseRules) -> list[str]:
    if all(prize.category != "high_score" for prize in rules.prizes):
        return []
    names = [name for name, card in cards.items() if card.wins and not card.points]
    if not names:
        return []
    return [f"There is a prize for high score, but no points on the card of {', '.join(names)}."]


def _balancing_if_swapped(cards: Mapping[str, Card], gap: int, ghost_rounds: int) -> list[str]:
    """The likeliest first."""
    left = {name: abs(gap - 2 * (card.wins - card.losses)) for name, card in cards.items()}
    allowed = min(ghost_rounds, GHOSTS_LUCK * math.sqrt(ghost_rounds))
    return sorted((name for name in left if left[name] <= allowed), key=left.__getitem__)


def _likeliest(suspects: list[str]) -> str:
    named = suspects[:NAMED_SUSPECTS]
    if others := len(suspects) - len(named):
        return f"{', '.join(named)} or {counted(others, 'other')}"
    return " or ".join(named)


def _round_length(rules: HouseRules) -> float:
    """In standard rounds."""
    if rules.timed_rounds:
        return 2.0
    return max(1.0, rules.bell_points / 21)


def _is_too_rare(count: int, likely: float) -> bool:
    """By the Poisson chance of that very count, which is most of the chance of that many or more."""
    if count <= likely:
        return False
    if not likely:
        return True
    return count * math.log(likely) - likely - math.lgamma(count + 1) < math.log(TOO_RARE)
