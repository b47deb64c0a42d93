"""Keep the roster: add, rename, retire and erase, and the other names by which a sheet may call a player."""

import secrets
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from chalicelib.club.erasure import Erasure
from chalicelib.club.membership import Status
from chalicelib.club.merges import Person
from chalicelib.club.periods import Day
from chalicelib.club.roster import MAX_PLAYERS, MAX_SPELLINGS, Player, Roster
from chalicelib.core.errors import Conflict, Forbidden, Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.names import Name, alphabetical, checked_new_name, match_key, person_key
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.game.limits import GHOST
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.facts import PlayersErased, PlayersLeft
from chalicelib.service.responses import Listing, Paging
from chalicelib.service.roster.contacts import ContactEdit
from chalicelib.service.roster.membership import dated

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
    since: Day | None = Field(
        None,
        description="The date from which that holds. Without it, a period that has ended, "
        "and in which she played, stays as it is.",
    )
    replaced_by: Id | None = Field(
        None, description="When she retires: who gets her seats and hosting dates."
    )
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
    since: date | None = Field(None, description="When she became a member or a sub, if she was not always.")
    guest: bool = Field(False, description="Of a fundraiser. She is a `sub` until she is made a `member`.")
    external_id: str | None = Field(None, description="Shown to members and organisers only.")


class Players(Model):
    players: list[PlayerView]
    warnings: list[str] = Field([], description="When coming nights now have fewer seats than members.")


class PlayerList(Listing):
    players: list[PlayerView]


@act
def add_players(context: Context, wanted: list[NewPlayer]) -> list[PlayerView]:
    """A name that the roster has already gives that player."""
    names = roster_names(context.roster, wanted)
    newcomers = [Player(name=name).with_status(each.status) for name, each in zip(names, wanted, strict=True)]
    grown = context.roster.adding(newcomers, new_player_id)
    ids = grown.ids_of(names)
    context.save_roster(grown.with_external_ids(_external_ids(grown, ids, wanted)))
    everyone = context.roster.players | {GHOST: Player(name=GHOST)}
    return [_view(context, person, everyone[person]) for person in map(context.merges.person, ids)]


def new_player_id() -> str:
    return "p" + secrets.token_hex(4)


def roster_names(roster: Roster, wanted: list[NewPlayer]) -> list[str]:
    """As the roster spells them: “Smith, Mary” is Mary Smith, and an external id outlives a renaming."""
    own = roster.without_guests()
    as_spelt = own.ids_by_name()
    either_way = {person_key(player.name): player.name for player in own.players.values()}
    by_external_id = roster.ids_by_external_id()
    names = []
    for player in wanted:
        if player.external_id in by_external_id:
            names.append(roster.name(by_external_id[player.external_id]))
        elif match_key(player.name) in as_spelt:
            names.append(player.name)
        else:
            names.append(either_way.setdefault(person_key(player.name), player.name))
    return names


@act
def add_walk_ins(context: Context, names: list[str], present: Iterable[str], field: str) -> list[str]:
    """Gives their ids. A second Ann would silently become the first and have no seat, so she is refused."""
    walk_ins = add_players(context, named_players(names, "sub", field))
    here = set(context.merges.people(present))
    for name, player in zip(names, walk_ins, strict=True):
        if player.id in here and player.id != GHOST:
            raise Conflict(
                f"{name} is here already. Is this someone else? Then add her surname or an initial, "
                "to tell them apart. If it is the same person, take the name out.",
                field,
                code="name_taken",
                namesakes=[player.id],
            )
        here.add(Person(player.id))
    return [player.id for player in walk_ins]


def named_players(names: Iterable[str], status: Status, field: str) -> list[NewPlayer]:
    players = []
    for name in names:
        try:
            players.append(NewPlayer(name=checked_new_name(name), status=status))
        except ValueError as error:
            raise Impossible(f"“{name[:30]}”: {error}.", field) from None
    return players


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
        since=player.earlier[-1].until if player.earlier else None,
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


@act
def edit_player(context: Context, player_id: str, edit: PlayerEdit, if_match: str = "*") -> PlayerView:
    stored = context.roster.player(player_id)
    check_overwrite("player", stored, etag_of(stored), if_match)
    roster = context.roster.editing(player_id, edit.name, edit.status)
    if "external_id" in edit.given():
        roster = roster.with_external_ids({player_id: edit.external_id})
    edited = dated(context, player_id, _with_facts(roster.player(player_id), edit), _since(context, edit))
    if edit.replaced_by and not edited.retired:
        raise Impossible("Only someone who retires is replaced. Send `retired` too.", "replaced_by")
    save_leaving(context, roster.with_player(player_id, edited), player_id, edit.replaced_by)
    return read_player(context, player_id)


def _since(context: Context, edit: PlayerEdit) -> date | None:
    """Retiring moves nobody on the boards, so its date changes nothing that is past."""
    if edit.since and edit.since > context.today() + timedelta(1):
        raise Impossible("That day is still to come. Make the change when it holds.", "since")
    only_retires = edit.sub is None and (edit.status == "retired" or (edit.retired and not edit.status))
    return None if only_retires else edit.since


class Leaving(Model):
    replaced_by: Id | None = Field(None, description="Who gets her seats and hosting dates.")


def save_leaving(context: Context, roster: Roster, player_id: str, replaced_by: str | None = None) -> None:
    """Saves a roster in which she may have retired. All that hangs on her then ends, or passes on."""
    if not roster.is_retired(player_id) or player_id in context.merges:
        context.save_roster(roster)
        return
    successor = replaced_by and context.real_person(replaced_by, "replaced_by")
    was = roster.player(successor).status if successor else None
    if successor:
        if roster.is_retired(successor):
            raise Impossible(f"{roster.name(successor)} has left, so choose someone else.", "replaced_by")
        takes_over = roster.player(successor).strongest_with(context.roster.player(player_id))
        roster = roster.with_player(successor, dated(context, successor, takes_over.but(guest=False), None))
    context.save_roster(roster)

    hers = sorted(context.merges.spellings(player_id))
    context.announce(PlayersLeft(players=hers, successor=successor, has_own_seat=was == "member"))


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
    return sorted(context.merges.spellings(player_id))


def erasure_of(context: Context, player_id: str) -> Erasure:
    context.roster.player(player_id)
    return Erasure.of(context.roster, context.merges, erased_with(context, player_id))


@act
def erase_player(context: Context, player_id: str, replaced_by: str | None = None) -> PlayerView:
    """Her results stay, so that nobody else's change."""
    erasure = erasure_of(context, player_id)
    save_leaving(context, context.roster.erasing(list(erasure.stand_ins)), player_id, replaced_by)
    context.announce(PlayersErased(erasure=erasure))
    return read_player(context, player_id)


class Spellings(Model):
    spellings: list[str] = Field(description="Her former names, and names that imports have matched to her.")


class SpellingsEdit(Model):
    remember: list[Name] = Field([], max_length=MAX_SPELLINGS)
    forget: list[Name] = Field([], max_length=MAX_SPELLINGS)


def read_spellings(context: Context, player_id: str) -> Spellings:
    return Spellings(spellings=context.roster.player(player_id).spellings)


@act
def edit_spellings(context: Context, player_id: str, edit: SpellingsEdit) -> Spellings:
    roster = context.roster
    roster.player(player_id)
    after = roster.forgetting(edit.forget, [player_id]).remembering(dict.fromkeys(edit.remember, player_id))
    for spelling in edit.remember:
        if match_key(spelling) in roster.ids_by_name():
            message = f"{spelling} is on the roster. If they are one person, merge them."
            raise Conflict(message, "remember", code="name_taken")
        if not after.knows(player_id, spelling):
            raise Impossible(f"There is no room to remember {spelling}, or it names nobody.", "remember")
    context.save_roster(after)
    return read_spellings(context, player_id)
