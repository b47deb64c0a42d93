"""Keep the roster: add, rename, retire and erase."""

import secrets
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from chalicelib.club.roster import MAX_PLAYERS, Player, Roster, Status
from chalicelib.core.errors import Conflict, Forbidden, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.core.names import Name, alphabetical
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.game.limits import GHOST
from chalicelib.service.access.personal import end_personal_keys
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging
from chalicelib.service.roster.contacts import ContactEdit, forget_contacts
from chalicelib.service.schedule.hosting_places import forget_places
from chalicelib.service.schedule.replies import erase_replies

ExternalId = Annotated[
    str,
    Field(pattern="^[!-~]+$", max_length=64, description="Your app's own id for her, unique in the club."),
]


class NewPlayer(ContactEdit):
    name: Name
    status: Status = "member"
    external_id: ExternalId | None = None


class NewPlayers(Model):
    players: list[NewPlayer] = Field(min_length=1, max_length=MAX_PLAYERS)


class PlayerEdit(Model):
    name: Name | None = None
    status: Status | None = None
    sub: Flag | None = None
    retired: Flag | None = None
    external_id: ExternalId | None = None


class PlayerSearch(Paging):
    external_id: ExternalId | None = None


class PlayerView(Model):
    id: str
    name: str
    status: Status
    merged_into: str | None = None
    sub: bool = Field(False, description="It stays true when a sub retires.")
    retired: bool = False
    guest: bool = Field(False, description="Of a fundraiser. She is a `sub` until she is made a `member`.")
    external_id: str | None = Field(None, description="Shown to members and organisers only.")


class Players(Model):
    players: list[PlayerView]


class PlayerList(Players, Listing):
    pass


def add_players(context: Context, wanted: list[NewPlayer], ids: Sequence[str] = ()) -> list[PlayerView]:
    """`ids` are for a caller who must note the new ids before they are stored."""

    def add(roster: Roster) -> Roster:
        chosen = iter(ids)
        names = roster_names(roster, wanted)
        newcomers = [Player(name=name, status=each.status) for name, each in zip(names, wanted, strict=True)]
        grown = roster.adding(newcomers, lambda: next(chosen, "p" + secrets.token_hex(4)))
        return grown.with_external_ids(_external_ids(grown, grown.ids_of(names), wanted))

    roster = context.change_roster(add)
    ids = roster.ids_of(roster_names(roster, wanted))
    everyone = roster.players | {GHOST: Player(name=GHOST)}
    people = [context.club.person(player_id) for player_id in ids]
    return [_view(context, person, everyone[person]) for person in people]


def roster_names(roster: Roster, wanted: list[NewPlayer]) -> list[str]:
    """An external id finds its player even after she has been renamed."""
    known: dict[str | None, str] = {key: roster.name(p) for key, p in roster.ids_by_external_id().items()}
    return [known.get(player.external_id, player.name) for player in wanted]


def _external_ids(roster: Roster, ids: list[str], wanted: list[NewPlayer]) -> dict[str, str]:
    found: dict[str, str] = {}
    for player_id, player in zip(ids, wanted, strict=True):
        if player.external_id and player_id != GHOST:
            held = roster.player(player_id).external_id or player.external_id
            if found.setdefault(player_id, held) != player.external_id:
                raise Conflict(
                    f"{player.name} has another external id. If this is someone else, add an initial.",
                    "players",
                )
    return found


def read_player(context: Context, player_id: str) -> PlayerView:
    return _view(context, player_id, context.shown.player(player_id))


def _view(context: Context, player_id: str, player: Player) -> PlayerView:
    return PlayerView(
        id=player_id,
        name=player.name,
        status=player.status,
        merged_into=context.club.merges.get(player_id),
        sub=player.sub,
        retired=player.retired,
        guest=player.guest,
        external_id=player.external_id if context.caller.sees_private else None,
    )


def all_players(context: Context) -> list[PlayerView]:
    return sorted(
        (read_player(context, i) for i in context.shown.players), key=lambda p: alphabetical(p.name)
    )


def list_players(context: Context, search: PlayerSearch) -> PlayerList:
    if search.external_id and not context.caller.sees_private:
        raise Forbidden("Looking up an external id takes the organiser or member key.")
    everyone = context.roster.players.items()
    ids, following = search.of({i: i for i, p in everyone if search.external_id in (None, p.external_id)})
    return PlayerList(players=[read_player(context, i) for i in ids], next=following)


def edit_player(context: Context, player_id: str, edit: PlayerEdit, if_match: str = "*") -> PlayerView:
    def change(roster: Roster) -> Roster:
        stored = roster.player(player_id)
        check_overwrite("player", stored, etag_of(stored), if_match)
        edited = roster.editing(player_id, edit.name, edit.status)
        if "external_id" in edit.given():
            edited = edited.with_external_ids({player_id: edit.external_id})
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

    forget_places(context, erased_with(context, player_id))
    context.change_roster(erase)
    forget_contacts(context, erased_with(context, player_id))
    end_personal_keys(context, erased_with(context, player_id))
    if player_id not in context.club.merges:
        erase_replies(context, erased_with(context, player_id))
    return read_player(context, player_id)
