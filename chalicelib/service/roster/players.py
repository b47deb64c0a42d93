"""Keep the roster: add, rename, retire and erase."""

import secrets
from collections.abc import Sequence

from pydantic import Field

from chalicelib.club.roster import MAX_PLAYERS, Player, Roster, Status
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.core.names import Name, alphabetical
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging
from chalicelib.service.roster.contacts import forget_contacts


class NewPlayer(Model):
    name: Name
    status: Status = "member"


class NewPlayers(Model):
    players: list[NewPlayer] = Field(min_length=1, max_length=MAX_PLAYERS)


class PlayerEdit(Model):
    name: Name | None = None
    status: Status | None = None
    sub: Flag | None = None
    retired: Flag | None = None


class PlayerView(Model):
    id: str
    name: str
    status: Status
    merged_into: str | None = None
    sub: bool = Field(False, description="It stays true when a sub retires.")
    retired: bool = False


class Players(Model):
    players: list[PlayerView]


class PlayerList(Players, Listing):
    pass


def add_players(context: Context, wanted: list[NewPlayer], ids: Sequence[str] = ()) -> list[PlayerView]:
    """`ids` are for a caller who must note the new ids before they are stored."""

    def add(roster: Roster) -> Roster:
        chosen = iter(ids)
        return roster.adding(newcomers, lambda: next(chosen, "p" + secrets.token_hex(4)))

    newcomers = [Player(name=player.name, status=player.status) for player in wanted]
    roster = context.change_roster(add)
    ids = roster.ids_of([player.name for player in wanted])
    everyone = roster.players | {GHOST: Player(name=GHOST)}
    people = [context.club.person(player_id) for player_id in ids]
    return [_view(person, everyone[person]) for person in people]


def read_player(context: Context, player_id: str) -> PlayerView:
    return _view(player_id, context.shown.player(player_id), context.club.merges.get(player_id))


def _view(player_id: str, player: Player, merged_into: str | None = None) -> PlayerView:
    return PlayerView(
        id=player_id,
        name=player.name,
        status=player.status,
        merged_into=merged_into,
        sub=player.sub,
        retired=player.retired,
    )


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
        edited = roster.editing(player_id, edit.name, edit.status)
        return edited.with_player(player_id, _with_facts(edited.player(player_id), edit))

    context.change_roster(change)
    return read_player(context, player_id)


def _with_facts(player: Player, edit: PlayerEdit) -> Player:
    sub = player.sub if edit.sub is None else edit.sub
    retired = player.retired if edit.retired is None else edit.retired
    edited = player.standing(sub, retired)
    if edit.status not in (None, edited.status):
        raise Impossible("The status disagrees with `sub` or `retired`. Send one or the other.", "status")
    return edited


def erased_with(context: Context, player_id: str) -> list[str]:
    """A merged spelling goes alone. A person goes with all her spellings."""
    if player_id in context.club.merges:
        return [player_id]
    return sorted(context.club.spellings(player_id))


def erase_player(context: Context, player_id: str) -> PlayerView:
    """Her results stay, so that nobody else's change."""

    def erase(roster: Roster) -> Roster:
        roster.player(player_id)
        return roster.erasing(erased_with(context, player_id))

    context.change_roster(erase)
    forget_contacts(context, erased_with(context, player_id))
    return read_player(context, player_id)
