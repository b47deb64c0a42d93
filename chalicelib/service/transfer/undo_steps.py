"""Take back one put of an import. Its version leaves the history, so no void stops the sheet's return."""

from collections.abc import Mapping
from typing import TypeVar

from chalicelib.club.doubles import doubles
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.imports import Left, Step, version_digest
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.versions import History
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.scoring.writing import write_cards, write_round
from chalicelib.service.standings.year_totals import put_year_totals, stored_year_totals

T = TypeVar("T", bound=Model)
K = TypeVar("K")


def take_back(context: Context, step: Step) -> list[Left]:
    if step.year:
        return _year(context, step.year, step)
    evening = context.find_evening(step.evening)
    if evening is None:
        return []
    if not step.moved:
        return _round(context, step) if step.place else _cards(context, step)
    if evening.date == step.moved[1] and not evening.deleted_at:
        put_evening(context, step.evening, EveningDetails(date=step.moved[0]), "*")
    elif evening.date != step.moved[0]:
        return [Left(evening=step.evening)]
    return []


def _sorted_out(histories: Mapping[K, History[T]], digests: Mapping[K, str]) -> tuple[list[K], list[K]]:
    """Those still as the import left them, and those edited since. The rest it never wrote, or are undone."""
    untouched, edited = [], []
    for key, digest in digests.items():
        if key in histories:
            last = histories[key].versions[-1]
            if version_digest(last.number, last.value) == digest:
                untouched.append(key)
            elif last.number > int(digest.partition(":")[0]):
                edited.append(key)
    return untouched, edited


def _without_last(histories: Mapping[K, History[T]], keys: list[K]) -> dict[K, History[T]]:
    earlier = {key: histories[key].but(versions=histories[key].versions[:-1]) for key in keys}
    return {key: history for key, history in {**histories, **earlier}.items() if history.versions}


def _without_overwritten(
    histories: Mapping[K, History[T]], digests: Mapping[K, str], edited: list[K]
) -> dict[K, History[T]]:
    """Or the undo of a later import would bring back what this one wrote."""
    kept = dict(histories)
    for key in edited:
        versions = [v for v in kept[key].versions if version_digest(v.number, v.value) != digests[key]]
        if any(version.value for version in versions):
            kept[key] = kept[key].but(versions=versions)
        else:
            del kept[key]
    return kept


def _round(context: Context, step: Step) -> list[Left]:
    place = Place(*step.place)
    digests = {int(table): digest for table, digest in step.versions.items()}
    played = context.round(step.evening, place)
    untouched, left = _sorted_out(played.tables, digests)
    played = played.but(tables=_without_overwritten(played.tables, digests, left))
    while True:
        earlier = played.but(tables=_without_last(played.tables, untouched))
        clash = next((table for table in untouched if _seats_twice(context, earlier, table)), None)
        if clash is None:
            break
        untouched.remove(clash)
        left.append(clash)
    dice = {table: tuple(step.dice[table]) for table in untouched if table in step.dice}
    write_round(context, step.evening, place, earlier.but(dice=played.dice | dice))
    return [Left(evening=step.evening, game=place.game, round=place.round, table=table) for table in left]


def _seats_twice(context: Context, played: Round, table: int) -> bool:
    """An old result cannot return if one of its players has been given another table since."""
    try:
        played.check_seated_once({table: None}, context.merges, context.roster.name)
    except Conflict:
        return True
    return False


def _cards(context: Context, step: Step) -> list[Left]:
    cards = context.cards(step.evening)
    untouched, left = _sorted_out(cards.players, step.versions)
    cards = cards.but(players=_without_overwritten(cards.players, step.versions, left))
    earlier = cards.but(players=_without_last(cards.players, untouched))
    # A card cannot return beside that of a player with whom she has been merged since.
    doubled = {p for one, other, _ in doubles({}, earlier, context.merges) for p in (one, other)}
    left += [player for player in untouched if player in doubled]
    returning = [player for player in untouched if player not in doubled]
    write_cards(context, step.evening, cards.but(players=_without_last(cards.players, returning)))
    return [Left(evening=step.evening, player=player) for player in left]


def _year(context: Context, year: int, step: Step) -> list[Left]:
    stored = stored_year_totals(context, year)
    totals, left = dict(stored), []
    for player in step.before | step.after:
        before, after = step.before.get(player), step.after.get(player)
        if before == after or stored.get(player) == before:
            continue
        if stored.get(player) != after:
            left.append(Left(year=year, player=player))
        elif before and player in context.roster.players:
            totals[player] = before
        else:
            del totals[player]
    put_year_totals(context, year, totals)
    return left
