"""Keep the roster: add, rename, retire, merge and erase."""

import secrets

from pydantic import Field

from chalicelib.club.club import Club
from chalicelib.club.roster import MAX_PLAYERS, Player, Roster, Status
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.names import Name, alphabetical
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging


class NewPlayer(Model):
    name: Name
    status: Status = "member"


class NewPlayers(Model):
    players: list[NewPlayer] = Field(min_length=1, max_length=MAX_PLAYERS)


class PlayerEdit(Model):
    name: Name | None = None
    status: Status | None = None


class Merge(Model):
    into: Id


class PlayerView(Model):
    id: str
    name: str
    status: Status
    merged_into: str | None = None


class Players(Model):
    players: list[PlayerView]


class PlayerList(Players, Listing):
    pass


def add_players(context: Context, wanted: list[NewPlayer]) -> list[PlayerView]:
    newcomers = [Player(name=player.name, status=player.status) for player in wanted]
    roster = context.change_roster(
        lambda roster: roster.adding(newcomers, lambda: "p" + secrets.token_hex(4))
    )
    ids = roster.ids_of([player.name for player in wanted])
    everyone = roster.players | {GHOST: Player(name=GHOST)}
    people = [context.club.person(player_id) for player_id in ids]
    return [PlayerView(id=person, **dict(everyone[person])) for person in people]


def read_player(context: Context, player_id: str) -> PlayerView:
    player = context.shown.player(player_id)
    return PlayerView(id=player_id, **dict(player), merged_into=context.club.merges.get(player_id))


def all_players(context: Context) -> list[PlayerView]:
    return sorted(
        (read_player(context, i) for i in context.shown.players), key=lambda p: alphabetical(p.name)
    )


def list_players(context: Context, paging: Paging) -> PlayerList:
    ids, following = paging.of({i: i for i in context.roster.players})
    return PlayerList(players=[read_player(context, i) for i in ids], next=following)


def edit_player(context: Context, player_id: str, edit: PlayerEdit, if_match: str = "*") -> PlayerView:
    def change(roster: Roster) -> Roster:
        stored = roster.player(player_id)
        check_overwrite("player", stored, etag_of(stored), if_match)
        return roster.editing(player_id, edit.name, edit.status)

    context.change_roster(change)
    return read_player(context, player_id)


def erase_player(context: Context, player_id: str) -> PlayerView:
    """Her results stay, so that nobody else's change. Every spelling of her name goes."""
    context.roster.player(player_id)
    spellings = _spellings(context, context.club.person(player_id))
    context.change_roster(lambda roster: roster.erasing(sorted(spellings)))
    return read_player(context, player_id)


def merge_players(context: Context, player_id: str, into: str) -> PlayerView:
    def merge(club: Club) -> Club:
        if club.person(into) == player_id:
            raise Impossible("These are the same player already.", "into")
        if club.merges.get(player_id, into) != into:
            raise Conflict(f"{name} is merged into another player. Undo that first.", "player")
        return club.but(merges=club.merges | {player_id: into})

    name = context.roster.player(player_id).name
    if into not in context.roster.players:
        raise Impossible(f"There is no player with the id {into} on the roster.", "into")
    if merge(context.club) != context.club:
        _check_never_together(context, player_id, context.club.person(into))
        context.change_club(merge)
    return read_player(context, player_id)


def unmerge_player(context: Context, player_id: str) -> PlayerView:
    context.roster.player(player_id)
    context.change_club(
        lambda club: club.but(merges={p: q for p, q in club.merges.items() if p != player_id})
    )
    return read_player(context, player_id)


def _spellings(context: Context, person: str) -> set[str]:
    return {person, *(alias for alias, target in context.club.aliases().items() if target == person)}


def _check_never_together(context: Context, one: str, other: str) -> None:
    ones, others = _spellings(context, one), _spellings(context, other)
    for evening_id, evening in context.evenings().items():
        groups = {"have a card": set(context.cards(evening_id).current())}
        for place, played in context.rounds(evening_id).items():
            sat = {player for result in played.results().values() for player in result.players}
            groups[f"sat in game {place.game}, round {place.round}"] = sat
        for what, group in groups.items():
            if group & ones and group & others:
                both = f"{context.roster.name(one)} and {context.roster.name(other)}"
                raise Conflict(
                    f"{both} both {what} on {spoken(evening.date)}, so they are two people.", "into"
                )
