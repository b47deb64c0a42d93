"""What a use case announces. `consequences.py` says what follows from each, in the same commit.

Those that concern one evening of many can be stored for a job, so they hold no names.
"""

from datetime import datetime

from chalicelib.club.evening import Evening
from chalicelib.club.rounds import Place, Round
from chalicelib.core.model import Model
from chalicelib.game.rules import HouseRules


class Fact(Model):
    pass


class RulesChanged(Fact):
    before: HouseRules


class PlayersErased(Fact):
    players: list[str]


class PlayersDeleted(Fact):
    players: list[str]


class KeysRevoked(Fact):
    """Of one evening, or of one player's own."""

    ids: list[str]
    evening: str | None = None
    player: str | None = None


class EveningFact(Fact):
    evening: str


class EveningEdited(EveningFact):
    before: Evening | None  # None for a new one


class RollOffsHeld(EveningFact):
    prizes: list[str]


class ScoresWritten(EveningFact):
    corrects: bool  # a score that was there has been changed or taken away


class RoundWritten(EveningFact):
    place: Place
    before: Round
    tables: list[int]  # whose results have changed
    amends: bool  # it is more than a result that was waited for


class NightPlanned(EveningFact):
    night: Evening


class NightUnplanned(EveningFact):
    pass


class RulesPassedOn(EveningFact):
    before: HouseRules
    after: HouseRules


class ErasedFromEvening(EveningFact):
    players: list[str]
    with_replies: bool


class BuyInsPaid(EveningFact):
    players: list[str]


class ScoresHandedBack(EveningFact):
    """At the undo of a merge: a round's scores, or without `place` the cards."""

    place: Place | None
    to: dict[str, str]  # by the id that they have
    since: datetime
