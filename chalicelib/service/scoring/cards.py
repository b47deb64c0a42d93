"""Record, correct, void and read paper scorecards."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime

from pydantic import Field

from chalicelib.club.cards import Card, Cards
from chalicelib.club.tallies import count_results
from chalicelib.core.errors import Conflict, Impossible, NotFound, Stale
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST
from chalicelib.service.access.admission import check_may_score
from chalicelib.service.access.naming import name_in_refusals
from chalicelib.service.context import Context
from chalicelib.service.money.ledger_payouts import note_before_scoring
from chalicelib.service.responses import Listing, Paging, Recorded, Stored, Voided
from chalicelib.service.scoring.card_warnings import card_warnings, one_cards_warnings
from chalicelib.store import kinds


class CardView(Card, Recorded):
    player: str


class CardList(Listing):
    cards: list[CardView]
    warnings: list[str]


class CardVersion(Model):
    version: int
    at: datetime
    by: str
    card: Card | None = Field(description="Null for a void.")


class CardHistory(Model):
    etag: str
    versions: list[CardVersion]


def record_card(
    context: Context, evening_id: str, player: str, card: Card, if_match: str | None = None
) -> Stored[CardView]:
    created = False

    def record(stored: Cards | None) -> Cards:
        nonlocal created
        cards, created = stored or Cards(), False
        history = cards.history(player)
        if history.current == card:
            return cards
        check_may_score(context, evening_id)
        created = history.check_put("card", cards.was_voided(player, card), if_match) == "new"
        return with_cards(context, cards, {player: card})

    night = context.night(evening_id)
    cards = _store(context, evening_id, [player], record)
    warnings = one_cards_warnings(context, night, player, card, count_results(night.all_results()))
    view = _view(cards, player).but(warnings=warnings)
    return Stored(view, view.etag, created)


def record_cards(context: Context, evening_id: str, edits: Mapping[str, Card | None], seen: Cards) -> None:
    """A whole form at once. Each edit replaces only the card that is in `seen`."""

    def record(stored: Cards | None) -> Cards:
        cards = stored or Cards()
        changes = {player: card for player, card in edits.items() if card != cards.history(player).current}
        for player in changes:
            history = cards.history(player)
            if history.current != seen.history(player).current:
                raise Stale("The card has changed since you read it.", etag=history.etag)
        return with_cards(context, cards, changes)

    check_may_score(context, evening_id)
    _store(context, evening_id, edits, record)


def _store(
    context: Context, evening_id: str, players: Iterable[str], change: Callable[[Cards | None], Cards]
) -> Cards:
    cards = context.cards(evening_id)
    note_before_scoring(context, evening_id, any(cards.history(player).current for player in players))
    return context.change(kinds.CARDS.of(context.life, evening_id), change)


def with_cards(context: Context, cards: Cards, changes: Mapping[str, Card | None]) -> Cards:
    if GHOST in changes:
        raise Impossible("A ghost has no card.", "player")
    context.roster.check_known(list(changes), "player")
    cards = cards.recording(changes, context.stamp())
    holders: dict[str, str] = {}
    for player in cards.current():
        other = holders.setdefault(context.club.person(player), player)
        if other != player and not changes.keys().isdisjoint((player, other)):
            names = " and ".join(map(name_in_refusals(context), (player, other)))
            raise Conflict(f"{names} are merged into one player, who can have only one card.", "player")
    return cards


def void_card(context: Context, evening_id: str, player: str, if_match: str | None) -> Stored[Voided]:
    def void(stored: Cards | None) -> Cards:
        cards = stored or Cards()
        voids = cards.history(player).check_void("card", if_match)
        return cards.recording({player: None}, context.stamp()) if voids else cards

    check_may_score(context, evening_id)
    etag = _store(context, evening_id, [player], void).history(player).etag
    return Stored(Voided(etag=etag), etag)


def read_card(context: Context, evening_id: str, player: str) -> Stored[CardView]:
    context.evening(evening_id)
    view = _view(context.cards(evening_id), player)
    return Stored(view, view.etag)


def list_cards(context: Context, evening_id: str, paging: Paging) -> CardList:
    warnings, cards = card_warnings(context, evening_id, context.night(evening_id)), context.cards(evening_id)
    players, following = paging.of({player: player for player in cards.current()})
    return CardList(cards=[_view(cards, player) for player in players], warnings=warnings, next=following)


def card_history(context: Context, evening_id: str, player: str) -> CardHistory:
    context.evening(evening_id)
    history = context.cards(evening_id).history(player)
    if not history.versions:
        raise NotFound("This player has no card for this evening.", "player")
    versions = [CardVersion(version=v.number, at=v.at, by=v.by, card=v.value) for v in history.versions]
    return CardHistory(etag=history.etag, versions=versions)


def _view(cards: Cards, player: str) -> CardView:
    history = cards.history(player)
    if history.current is None:
        raise NotFound("This player has no card for this evening.", "player")
    last = history.versions[-1]
    return CardView(
        **dict(history.current), player=player, version=last.number, etag=history.etag, recorded_at=last.at
    )
