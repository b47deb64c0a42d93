"""From when a change between member, sub and guest holds. A period that has ended stays as it was."""

from datetime import date, timedelta

from chalicelib.club.index import is_day_over
from chalicelib.club.merges import mentioned
from chalicelib.club.periods import periods_holding
from chalicelib.club.roster import Player
from chalicelib.service.context import Context
from chalicelib.store import kinds


def first_open_day(context: Context) -> date:
    """Every period that ends before it is finished."""
    today = context.today()
    tonight = context.evenings(today, today).values()
    return today + timedelta(1) if is_day_over(tonight) else today


def has_past(context: Context, player_id: str) -> bool:
    """Whether she played in a period that has ended. The standings may lag, so it asks the facts."""
    hers, open_from = context.merges.spellings(player_id), first_open_day(context)
    years = context.docs.each(kinds.YEAR_TOTALS.all(context.generation))
    ends = {name: kept.days[1] if kept.days else date(int(name), 12, 31) for name, kept in years.items()}
    if any(ends[name] < open_from and hers & kept.players.keys() for name, kept in years.items()):
        return True
    days = context.register.days()
    for evening_id in filter(days.get, context.evenings_naming(hers)):
        if any(
            period.end < open_from for period in periods_holding([days[evening_id]], context.club.seasons)
        ):
            if hers & {*context.evening(evening_id).came, *context.cards(evening_id).current()}:
                return True
            if any(
                mentioned(played.forgetting(hers), hers) for played in context.rounds(evening_id).values()
            ):
                return True
    return False


def dated(context: Context, player_id: str, edited: Player, since: date | None) -> Player:
    """`edited` is how she stands from now on."""
    stored = context.roster.player(player_id)
    if since:
        return edited.holding_since(since, [stored])
    if (edited.sub, edited.guest) == (stored.sub, stored.guest):
        return edited
    return edited.holding_since(first_open_day(context), [stored] if has_past(context, player_id) else [])


def merged_standing(context: Context, player_id: str, into: str) -> Player:
    """How `into` stands once the two are one: now as the stronger does, and before as whoever played."""
    one, other = context.roster.player(player_id), context.roster.player(into)
    if one.membership == other.membership:
        return other
    played = [context.roster.player(each) for each in (player_id, into) if has_past(context, each)]
    now = other if context.roster.is_erased(into) else other.strongest_with(one)
    return now.holding_since(first_open_day(context), played)
