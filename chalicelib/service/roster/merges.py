"""Count two spellings as one person, and undo that."""

from chalicelib.club.club import Club
from chalicelib.club.doubles import doubles
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import spoken
from chalicelib.service.context import Context
from chalicelib.service.money.ledger_payouts import note_every_closing
from chalicelib.service.roster.players import PlayerView, read_player
from chalicelib.store import lives


class Merge(Model):
    into: Id


def merge_players(context: Context, player_id: str, into: str) -> PlayerView:
    def merge(club: Club) -> Club:
        if club.merges.get(player_id) == into:
            return club
        if club.person(into) == player_id:
            raise Impossible("These are the same player already.", "into")
        if player_id in club.merges:
            raise Conflict(f"{name} is merged into another player. Undo that first.", "player")
        # In here, so that it is checked again if another merge gets in first.
        _check_never_together(context, club, player_id, into)
        return club.but(merges=club.merges | {player_id: into})

    name = context.roster.player(player_id).name
    if into not in context.roster.players:
        raise Impossible(f"There is no player with the id {into} on the roster.", "into")
    note_every_closing(context)
    before, now = context.club, context.stamp().at
    if player_id not in before.merges:
        context.change_roster(lambda roster: roster.changing([player_id], merged_at=now))
    if context.change_club(merge) != before:
        _look_again(context, player_id, into)
    return read_player(context, player_id)


def unmerge_player(context: Context, player_id: str) -> PlayerView:
    context.roster.player(player_id)
    note_every_closing(context)
    context.change_club(lambda club: without_merge(club, player_id))
    return read_player(context, player_id)


def _look_again(context: Context, player_id: str, into: str) -> None:
    """A result that seats both may have been on its way."""
    lives.wait_for_writers(context.docs)
    fresh = context.afresh()
    try:
        _check_never_together(fresh, without_merge(fresh.club, player_id), player_id, into)
    except Conflict:
        unmerge_player(fresh, player_id)
        raise


def without_merge(club: Club, player_id: str) -> Club:
    return club.but(merges={player: into for player, into in club.merges.items() if player != player_id})


def _check_never_together(context: Context, club: Club, player_id: str, into: str) -> None:
    ones = club.spellings(player_id)
    as_one = dict.fromkeys(ones | club.spellings(into), into)
    for evening_id, evening in context.evenings().items():
        for one, other, what in doubles(
            context.rounds(evening_id), context.afresh().cards(evening_id), as_one
        ):
            if (one in ones) != (other in ones):
                both = f"{context.roster.name(player_id)} and {context.roster.name(club.person(into))}"
                raise Conflict(
                    f"{both} both {what} on {spoken(evening.date)}, so they are two people.", "into"
                )
