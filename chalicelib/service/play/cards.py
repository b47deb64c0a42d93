"""Record, correct, void and read paper scorecards. One that looks wrong is stored, with a warning."""

from collections.abc import Mapping

from pydantic import Field

from chalicelib.club.cards import (
    Card,
    Cards,
    SentCard,
    card_faults,
    imbalance,
    odd_lengths,
    rounds_on,
    usual_rounds,
    without_points,
)
from chalicelib.club.merges import doubles
from chalicelib.club.night import Night
from chalicelib.club.tallies import ByPlayer, Totals, count_results
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST
from chalicelib.service.access.admission import check_may_act_for, name_in_refusals
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.facts import EveningEdited
from chalicelib.service.play.writing import write_cards
from chalicelib.service.responses import Listing, Paging, Recorded, Stored, ToTheSecond, Voided


class CardView(Card, Recorded):
    player: str


class CardList(Listing):
    cards: list[CardView]
    warnings: list[str]


class CardVersion(Model):
    version: int
    at: ToTheSecond
    by: str
    card: Card | None = Field(description="Null for a void.")


class CardHistory(Model):
    etag: str
    versions: list[CardVersion]


@act
def record_card(
    context: Context, evening_id: str, player: str, sent: SentCard, if_match: str | None = None
) -> Stored[CardView]:
    check_may_hand_in(context, evening_id, player)
    card = sent.completed(context.evening(evening_id).rounds, "This card")
    night, cards, outcome = context.night(evening_id), context.cards(evening_id), "same"
    if cards.history(player).current != card:
        check_may_score(context, evening_id)
        outcome = cards.history(player).check_put("card", cards.was_voided(player, card), if_match)
        change_cards(context, evening_id, {player: card})
    warnings = one_cards_warnings(context, night, player, card, count_results(night.all_results()))
    view = _view(context.cards(evening_id), player).but(warnings=warnings)
    return Stored(view, view.etag, created=outcome == "new")


def check_may_hand_in(context: Context, evening_id: str, player: str) -> None:
    if context.caller.role != "member":
        return
    evening = context.evening(evening_id)
    if not evening.collect_cards or evening.closed:
        raise Forbidden("Cards are not being collected. Give yours to the hostess.")
    check_may_act_for(context, player)
    if context.merges.person(player) not in context.merges.people(evening.came):
        raise Forbidden("Only those who came hand in a card. Ask the hostess to add you.", "player")


def follow_games(context: Context, fact: EveningEdited) -> None:
    """A whole card's losses came from the number of games, so they follow when that is put right."""
    evening = context.find_evening(fact.evening)
    if (
        not (evening and evening.games and fact.before and fact.before.games)
        or fact.before.games == evening.games
    ):
        return
    cards = context.cards(fact.evening)
    changes = {
        player: SentCard(**dict(card) | {"losses": None}).completed(
            evening.rounds, context.shown.name(player)
        )
        for player, card in cards.current().items()
        if player in cards.whole and rounds_on(card) == fact.before.rounds
    }
    if changes:
        record_cards(context, fact.evening, changes)


@act
def record_cards(context: Context, evening_id: str, edits: Mapping[str, Card | None]) -> None:
    """A whole form at once, over the cards that this act has read."""
    check_may_score(context, evening_id)
    cards = context.cards(evening_id)
    change_cards(
        context, evening_id, {p: card for p, card in edits.items() if card != cards.history(p).current}
    )


def change_cards(context: Context, evening_id: str, changes: Mapping[str, Card | None]) -> None:
    """Each becomes a new version. None is a void."""
    if GHOST in changes:
        raise Impossible("A ghost has no card.", "player")
    context.roster.check_known(list(changes), "player")
    cards = context.cards(evening_id).recording(changes, context.stamp())
    rounds = context.evening(evening_id).rounds
    whole = [player for player, card in changes.items() if card and rounds_on(card) == rounds]
    cards = cards.but(whole=[player for player in cards.whole if player not in changes] + whole)
    for one, other, _ in doubles({}, cards, context.merges):
        if changes.get(one) or changes.get(other):
            names = " and ".join(map(name_in_refusals(context), (other, one)))
            raise Conflict(f"{names} are merged into one player, who can have only one card.", "player")
    write_cards(context, evening_id, cards)


@act
def void_card(context: Context, evening_id: str, player: str, if_match: str | None) -> Stored[Voided]:
    check_may_score(context, evening_id)
    if context.cards(evening_id).history(player).check_void("card", if_match):
        change_cards(context, evening_id, {player: None})
    etag = context.cards(evening_id).history(player).etag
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
        raise NotFound("This player has no card for this night.", "player")
    versions = [CardVersion(version=v.number, at=v.at, by=v.by, card=v.value) for v in history.versions]
    return CardHistory(etag=history.etag, versions=versions)


def _view(cards: Cards, player: str) -> CardView:
    history = cards.history(player)
    if history.current is None:
        raise NotFound("This player has no card for this night.", "player")
    last = history.versions[-1]
    return CardView(
        **dict(history.current), player=player, version=last.number, etag=history.etag, recorded_at=last.at
    )


def card_warnings(context: Context, evening_id: str, night: Night) -> list[str]:
    cards = context.cards(evening_id).current()
    if not cards:
        return []
    name, counted = context.shown.name, count_results(night.all_results())
    by_name = {name(player): card for player, card in cards.items()}
    part_time = {name(player) for player in night.people(list(night.evening.stays))}
    holders = night.people(list(cards))
    others = [p for p in dict.fromkeys([*night.came, *counted]) if p not in holders]
    # At a fundraiser only those who claim a prize hand in a card.
    lacking = [] if night.evening.fundraiser else _lacking(others, by_name, counted)
    found = [f"{name(player)} came, but has no card." for player in lacking]
    if not others:
        found += imbalance(by_name, part_time)
    if counted.keys() <= set(holders):
        found += odd_lengths(by_name, part_time)
    for player, card in cards.items():
        found += one_cards_warnings(context, night, player, card, counted)
    return found + without_points(by_name, night.evening.rules)


def one_cards_warnings(
    context: Context, night: Night, player: str, card: Card, counted: Mapping[str, Totals]
) -> list[str]:
    name = context.shown.name(player)
    found = card_faults(name, card, night.evening.rules)
    rounds = counted.get(context.merges.person(player))
    if rounds is None:
        return found
    pairs = {column.replace("_", " "): (value, getattr(rounds, column)) for column, value in card}
    parts = [f"{ours} {column}, not {theirs}" for column, (ours, theirs) in pairs.items() if ours != theirs]
    if parts:
        found.append(f"{name}'s card replaces her rounds: {'; '.join(parts)}.")
    return found


def _lacking(others: list[str], cards: Mapping[str, Card], counted: ByPlayer) -> list[str]:
    """Her rounds do instead of a card, unless the evening went over to paper part of the way through."""
    longest = max((totals.wins + totals.losses + totals.ties for totals in counted.values()), default=0)
    if len(cards) > len(others) and usual_rounds(cards) > longest:
        return others
    return [player for player in others if player not in counted]
