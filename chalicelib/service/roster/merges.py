"""Count two spellings as one person, and undo that."""

from chalicelib.club.doubles import doubles
from chalicelib.club.merges import Merges
from chalicelib.club.roster import Roster
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import spoken
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.roster.players import PlayerView, read_player
from chalicelib.store import generations, kinds


class Merge(Model):
    into: Id


def merge_players(context: Context, player_id: str, into: str) -> PlayerView:
    """A result is one put, which no commit can hold off. So the merge looks again once writers know of it."""
    context = context.afresh()
    if _merge(context, player_id, into):
        generations.wait_for_writers(context.docs)
        fresh = context.afresh()
        try:
            _check_never_together(fresh, apart(fresh, player_id), player_id, into)
        except Conflict:
            unmerge_player(fresh, player_id)
            raise
    return read_player(context, player_id)


@act
def _merge(context: Context, player_id: str, into: str) -> bool:
    """False if they were merged already."""
    player, club, roster = context.roster.player(player_id), context.club, context.roster
    if into not in roster.players:
        raise Impossible(f"There is no player with the id {into} on the roster.", "into")
    if club.merges.get(player_id) == into:
        return False
    if context.merges.person(into) == player_id:
        raise Impossible("These are the same player already.", "into")
    if player_id in club.merges:
        raise Conflict(f"{player.name} is merged into another player. Undo that first.", "player")
    if not may_merge_into(roster, player_id, context.merges.person(into)):
        guest = context.named(into).name
        raise Conflict(
            f"{guest} is a guest, who is never ranked. Merge her into {player.name} instead.", "into"
        )
    _check_never_together(context.afresh(), context.merges, player_id, into)
    context.save_roster(roster.changing([player_id], merged_at=context.clock()))
    context.save_club(club.but(merges=club.merges | {player_id: into}))
    return True


def may_merge_into(roster: Roster, player_id: str, into: str) -> bool:
    return roster.is_guest(player_id) or not roster.is_guest(into)


@act
def unmerge_player(context: Context, player_id: str) -> PlayerView:
    context.save_club(context.club.but(merges=_without(context.club.merges, player_id)))
    return read_player(context, player_id)


def apart(context: Context, player_id: str) -> Merges:
    """Who would be who without this player's merge."""
    return Merges(_without(context.club.merges, player_id))


def _without(merges: dict[str, str], player_id: str) -> dict[str, str]:
    return {player: into for player, into in merges.items() if player != player_id}


def _check_never_together(context: Context, merges: Merges, player_id: str, into: str) -> None:
    ones = merges.spellings(player_id)
    as_one = dict.fromkeys(ones | merges.spellings(into), into)
    evenings = context.evenings()
    context.docs.fetch(*(kinds.CARDS.of(context.generation, evening_id) for evening_id in evenings))
    for evening_id, evening in evenings.items():
        for one, other, what in doubles(context.rounds(evening_id), context.cards(evening_id), as_one):
            if (one in ones) != (other in ones):
                both = f"{context.roster.name(player_id)} and {context.roster.name(merges.person(into))}"
                raise Conflict(
                    f"{both} both {what} on {spoken(evening.date)}, so they are two people.", "into"
                )
