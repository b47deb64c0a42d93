"""What is off about an evening's cards. They are stored all the same."""

from collections.abc import Mapping

from chalicelib.club import card_checks
from chalicelib.club.cards import Card
from chalicelib.club.night import Night
from chalicelib.club.tallies import ByPlayer, Totals, count_results
from chalicelib.service.context import Context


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
        found += card_checks.imbalance(by_name, part_time)
    if counted.keys() <= set(holders):
        found += card_checks.odd_lengths(by_name, part_time)
    for player, card in cards.items():
        found += one_cards_warnings(context, night, player, card, counted)
    return found + card_checks.without_points(by_name, night.evening.rules)


def one_cards_warnings(
    context: Context, night: Night, player: str, card: Card, counted: Mapping[str, Totals]
) -> list[str]:
    name = context.shown.name(player)
    found = card_checks.card_faults(name, card, night.evening.rules)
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
    if len(cards) > len(others) and card_checks.usual_rounds(cards) > longest:
        return others
    return [player for player in others if player not in counted]
