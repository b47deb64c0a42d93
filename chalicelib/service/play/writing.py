"""The one writer of a round and the one of the cards, and how seats stay put when something else changes."""

from collections.abc import Mapping

from chalicelib.club.cards import Cards
from chalicelib.club.night import UNPLAYED, Night
from chalicelib.club.rounds import Place, Round
from chalicelib.club.seat_changes import moved_players, with_changes_noted
from chalicelib.club.seats import with_seats_kept, with_seats_stored
from chalicelib.game.results import Result
from chalicelib.game.seating import partnerships
from chalicelib.service.access.admission import name_in_refusals
from chalicelib.service.context import Context
from chalicelib.service.facts import (
    DeletedFromEvening,
    EveningEdited,
    RoundWritten,
    ScoresHandedBack,
    ScoresWritten,
)
from chalicelib.service.roster.merges import later_cards, later_seats
from chalicelib.store import kinds

SEATS_FOLLOW = ("players", "left", "stays", "rules", "first_seating")


def write_round(context: Context, evening_id: str, place: Place, played: Round) -> None:
    before = context.round(evening_id, place)
    if played == before:
        return
    is_empty = not played.tables and played.but(expected=0, listed=[]) == UNPLAYED
    context.save(kinds.round_at(context.generation, evening_id, place), None if is_empty else played)
    if context.stored_evening(evening_id).deleted_at:
        return
    tables = sorted(t for t in before.tables | played.tables if before.tables.get(t) != played.tables.get(t))
    amends = _is_amendment(context, evening_id, place, before, tables)
    context.announce(
        RoundWritten(evening=evening_id, place=place, before=before, tables=tables, amends=amends)
    )
    if tables:
        corrects = any(before.history(table).current for table in tables)
        context.announce(ScoresWritten(evening=evening_id, corrects=corrects))


def write_results(
    context: Context, evening_id: str, place: Place, changes: Mapping[int, Result | None]
) -> None:
    """Each becomes a new version. None is a void."""
    night, played = lead_up(context, evening_id, place), context.round(evening_id, place)
    if None in changes.values():  # or the round would forget who sat in it
        played = with_seats_stored(context.night(evening_id), place)
    listed = night.evening.there_for(place)
    playing = 0 if played.has_results else len(night.due(place, listed))
    played = played.recording(changes, context.stamp(), listed, playing)
    played.check_seated_once(changes, context.merges, name_in_refusals(context))
    write_round(context, evening_id, place, played)


def write_seats(context: Context, evening_id: str, place: Place, played: Round) -> None:
    """For a round in which the host has moved someone."""
    before = context.night(evening_id)
    write_round(context, evening_id, place, played)
    _note_changes(context, evening_id, place, before)
    moved = moved_players(before, context.night(evening_id), place)
    context.save_evening(evening_id, context.evening(evening_id).reseating(moved, context.now()))


def write_cards(context: Context, evening_id: str, cards: Cards) -> None:
    before = context.cards(evening_id)
    if cards == before:
        return
    context.save(kinds.CARDS.of(context.generation, evening_id), cards)
    if not context.stored_evening(evening_id).deleted_at:
        corrects = any(cards.history(player).current != card for player, card in before.current().items())
        context.announce(ScoresWritten(evening=evening_id, corrects=corrects))


def lead_up(context: Context, evening_id: str, place: Place) -> Night:
    """This round and the one before, which is all that a first result reads."""
    evening = context.evening(evening_id)
    places = filter(None, (place.before(evening.rules), place))
    return Night(evening, {each: context.round(evening_id, each) for each in places}, context.merges)


def keep_seats_as_they_were(context: Context, fact: EveningEdited) -> None:
    before, now = fact.before, context.stored_evening(fact.evening)
    if before and any(getattr(before, name) != getattr(now, name) for name in SEATS_FOLLOW):
        _keep_seats(context, fact.evening, Night(before, context.rounds(fact.evening), context.merges))


def keep_later_seats(context: Context, fact: RoundWritten) -> None:
    if not fact.amends:
        return
    night = context.night(fact.evening).with_round(fact.place, fact.before)
    _keep_seats(context, fact.evening, night)
    # Later partners are chosen by who has been together, and a waiting phone's poll does not read this round.
    were = partnerships(fact.before.results().values())
    are = partnerships(context.round(fact.evening, fact.place).results().values())
    if were != are and max(night.rounds) > fact.place and not night.evening.closed:
        context.save_evening(fact.evening, night.evening.but(reseatings=night.evening.reseatings + 1))


def forget_seats_of_deleted(context: Context, fact: DeletedFromEvening) -> None:
    for place, played in context.rounds(fact.evening).items():
        write_round(context, fact.evening, place, played.forgetting(fact.players))


def _is_amendment(context: Context, evening_id: str, place: Place, before: Round, tables: list[int]) -> bool:
    """Anything but a result that was waited for. Only this can move the seats of a later round."""
    waited_for_again = set(before.given_up).difference(context.round(evening_id, place).given_up)
    if waited_for_again or any(table in before.tables or table in before.given_up for table in tables):
        return True
    if not (tables and before.expected):
        return False
    return lead_up(context, evening_id, place).with_round(place, before).is_over(place)


def hand_scores_back(context: Context, fact: ScoresHandedBack) -> None:
    """Where the other name has a score of its own already, both stay."""
    if fact.place is None:
        cards = context.cards(fact.evening)
        for player in later_cards(cards, fact.to, fact.since):
            if cards.history(fact.to[player]).current is None:
                moved = {player: None, fact.to[player]: cards.history(player).current}
                cards = cards.recording(moved, context.stamp())
        write_cards(context, fact.evening, cards)
        return
    played = context.round(fact.evening, fact.place)
    for table, player in later_seats(played, fact.to, fact.since):
        seated = {each for result in played.results().values() for each in result.players}
        if (result := played.with_dice(table)) and fact.to[player] not in seated:
            played = played.recording(
                {table: result.with_players({player: fact.to[player]})}, context.stamp()
            )
    write_round(context, fact.evening, fact.place, played)


def _keep_seats(context: Context, evening_id: str, before: Night) -> None:
    """A round under way keeps the seats that it had before this act. One that is to come notes them."""
    place = before.current()
    kept, played = with_seats_kept(before).round(place), context.round(evening_id, place)
    if kept.seating is not None and played.seating is None:
        seated = played.but(seating=kept.seating, placed=[], expected=kept.expected, listed=kept.listed)
        write_round(context, evening_id, place, seated)
    if not before.is_played_out:
        _note_changes(context, evening_id, place, before)


def _note_changes(context: Context, evening_id: str, place: Place, before: Night) -> None:
    evening = context.stored_evening(evening_id)
    if not (evening.closed or evening.deleted_at):
        night = context.night(evening_id)
        write_round(context, evening_id, place, with_changes_noted(before, night, place))
