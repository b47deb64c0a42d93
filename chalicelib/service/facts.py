"""What a use case announces. `consequences.py` says what follows from each, in the same commit.

Those that concern one evening of many can be stored for a job, so they hold no names.
"""

from datetime import datetime

from chalicelib.club.erasure import Erasure
from chalicelib.club.evening import Evening, Replanned
from chalicelib.club.rounds import Place, Round
from chalicelib.core.model import Model
from chalicelib.game.rules import HouseRules


class Fact(Model):
    pass


class RulesChanged(Fact):
    before: HouseRules


class BooksWritten(Fact):
    """An evening, its cash, an entry or dues."""

    name: str
    versions: list[Model]  # as it was and as it is, of those that exist


class PlayersErased(Fact):
    erasure: Erasure


class HostessChanged(Fact):
    """The name or the address of someone who may host."""


class PlayersLeft(Fact):
    """One person, under all her spellings, has retired or been erased."""

    players: list[str]
    successor: str | None = None
    has_own_seat: bool = False  # the successor is a member already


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


class LeftNight(EveningFact):
    who: PlayersLeft


class EveningHandedBack(EveningFact):
    """At the undo of a merge: all but the scores."""

    to: dict[str, str]  # by the id that they have


class RulesPassedOn(EveningFact):
    before: HouseRules
    after: HouseRules


class NightReplanned(EveningFact):
    change: Replanned


class DeletedFromEvening(EveningFact):
    players: list[str]


class PlayersMerged(Fact):
    """Or parted again."""

    players: list[str]


class CurrencyChanged(Fact):
    before: str
    new_kitty: bool


class SignChanged(EveningFact):
    pass


class WinnersMayHaveChanged(EveningFact):
    pass


class BuyInsPaid(EveningFact):
    players: list[str]
    at: datetime  # of the whole act, for its undo


class BuyInsNotPaid(EveningFact):
    at: datetime


class ScoresHandedBack(EveningFact):
    """At the undo of a merge: a round's scores, or without `place` the cards."""

    place: Place | None
    to: dict[str, str]  # by the id that they have
    since: datetime
