"""Who holds the traveller: whoever rolled the latest bunco that still stands."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from chalicelib.club.rounds import Place
from chalicelib.core.model import Model

KEPT_HAND_OVERS = 10
BY_HAND = "by-hand"


class HandOver(Model):
    id: str
    at: datetime
    player: str | None = None
    place: Place | None = None  # with `table`, where the bunco was rolled
    table: int | None = None
    tapped: bool = False  # by a scorer that reports each bunco as it is rolled
    typed: bool = False  # taken from a result, so its turn within the round is not known
    stands: bool = True  # one whose result is removed keeps its turn, in case that comes back

    def is_from(self, place: Place, table: int) -> bool:
        return (self.place, self.table) == (place, table)


def in_order(hand_overs: Sequence[HandOver]) -> list[HandOver]:
    return sorted(hand_overs, key=lambda each: each.at)[-KEPT_HAND_OVERS:]


def standing(hand_overs: Sequence[HandOver]) -> list[HandOver]:
    return [each for each in hand_overs if each.stands]


def borne_out(
    hand_overs: Sequence[HandOver], place: Place, table: int, rollers: Collection[str]
) -> list[HandOver]:
    """This table's hand-overs stand only while its result gives their player a bunco."""
    return [
        each.but(stands=each.player in rollers) if each.is_from(place, table) else each for each in hand_overs
    ]


def without_unplaced(hand_overs: Sequence[HandOver], player: str, since: datetime) -> list[HandOver]:
    """Without her reports that do not say where the bunco was rolled."""
    hers = [each for each in hand_overs if each.player == player and each.at >= since and not each.place]
    return [each for each in hand_overs if each not in hers or each.id == BY_HAND]


def takes_typed_buncos(hand_overs: Sequence[HandOver], is_closed: bool) -> bool:
    """Someone who was simply named stays named, and a night that is typed in afterwards names nobody."""
    if not hand_overs:
        return not is_closed
    return hand_overs[-1].id != BY_HAND


def with_typed(
    hand_overs: Sequence[HandOver], place: Place, table: int, rollers: Collection[str], began: datetime
) -> list[HandOver]:
    """A typed bunco counts as rolled when its round `began`: after earlier rounds', before tapped ones."""
    reported = {each.player for each in hand_overs if each.is_from(place, table) or not each.place}
    at = _moment_between(hand_overs, place, began)
    added = [
        HandOver(
            id=f"{place.game}-{place.round}-{player}",
            at=at,
            player=player,
            place=place,
            table=table,
            typed=True,
        )
        for player in rollers
        if player not in reported
    ]
    return [*hand_overs, *added]


def in_doubt(hand_overs: Sequence[HandOver]) -> list[str]:
    """Those who may have rolled the last bunco, if typed totals leave more than one."""
    hand_overs = standing(hand_overs)
    if not hand_overs or hand_overs[-1].place is None:
        return []
    latest = hand_overs[-1]
    typed = [each for each in hand_overs if each.place == latest.place and each.typed]
    players = list(dict.fromkeys(each.player for each in [latest, *typed] if each.player))
    return players if len(players) > 1 else []


def _moment_between(hand_overs: Sequence[HandOver], place: Place, began: datetime) -> datetime:
    # Phones' clocks differ, so the other hand-overs' rounds count for more than their times.
    step = timedelta(microseconds=1)
    not_earlier = [each.at - step for each in hand_overs if each.place and each.place >= place]
    earlier = [each.at + step for each in hand_overs if each.place and each.place < place]
    earlier += [each.at + step for each in hand_overs if not each.place and each.at <= began]
    return max([min([began, *not_earlier]), *earlier])
