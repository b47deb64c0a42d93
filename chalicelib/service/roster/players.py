"""Keep the roster: add, rename, retire and erase."""

import secrets

from pydantic import Field

from chalicelib.club.roster import MAX_PLAYERS, Player, Roster, Status
from chalicelib.core.model import Model
from chalicelib.core.names import Name, alphabetical
from chalicelib.core.versions import check_overwrite, etag_of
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
    spellings = context.club.spellings(player_id)
    context.change_roster(lambda roster: roster.erasing(sorted(spellings)))
    return read_player(context, player_id)
