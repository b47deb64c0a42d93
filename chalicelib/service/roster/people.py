"""Add players together with their contact details, from an app, a pasted list or a sheet."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from pydantic import Field

from chalicelib.club.contacts import LONGEST, Contact, checked_detail
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.core.names import checked_new_name, match_key, person_key
from chalicelib.game.limits import GHOST
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.roster.contacts import ContactEdit, edit_contacts, read_contact
from chalicelib.service.roster.players import (
    NewPlayer,
    PlayerEdit,
    PlayerView,
    add_players,
    edit_player,
    roster_names,
)
from chalicelib.sheets.people_lists import People, Person, people_in_file


class Understood(Model):
    players: list[NewPlayer] = Field(max_length=MAX_PLAYERS)
    left_out: list[str] = []


@act
def add_people(
    context: Context, wanted: list[NewPlayer], replacing: Collection[str] = ()
) -> list[PlayerView]:
    """Fills in details that are missing. A stored one is replaced only if its `detail_id` is given."""
    added = add_players(context, wanted)
    edits = _edits([player.id for player in added], wanted)
    for player_id, edit in edits.items():
        stored = read_contact(context, player_id)
        for field in edit.replaces(stored):
            if detail_id(player_id, field, stored) not in replacing:
                name = context.roster.name(player_id)
                raise Conflict(f"{name} has another {field}. To replace it, edit her contact.", "players")
    if edits:
        edit_contacts(context, edits)
    return added


def detail_id(player_id: str, field: str, stored: Contact) -> str:
    """Names one stored detail with its value, so that a yes to replacing it holds for no later one."""
    return f"{player_id} {field} {getattr(stored, field)}"


def known_people(context: Context, wanted: list[NewPlayer]) -> list[str | None]:
    ids = context.roster.without_guests().ids_by_name()
    found = [ids.get(match_key(name)) for name in roster_names(context.roster, wanted)]
    return [player and context.merges.person(player) for player in found]


def _edits(ids: list[str], wanted: list[NewPlayer]) -> dict[str, ContactEdit]:
    details: dict[str, dict[str, str]] = {}
    for player_id, player in zip(ids, wanted, strict=True):
        for field, text in player.details().items():
            if (
                text
                and player_id != GHOST
                and details.setdefault(player_id, {}).setdefault(field, text) != text
            ):
                raise Impossible(
                    f"{player.name} is listed twice, with another {field}. "
                    "If they are two people, add a surname or an initial.",
                    "players",
                )
    return {player_id: ContactEdit(**fields) for player_id, fields in details.items()}


def understand_sheet(data: bytes) -> Understood:
    people = checked(people_in_file(data))
    if not people.found:
        raise Impossible("No people were found in this file.", "file")
    return Understood(players=list(map(as_new_player, people.found)), left_out=people.left_out)


def as_new_player(person: Person) -> NewPlayer:
    details = {field: text for field in LONGEST if (text := getattr(person, field))}
    return NewPlayer.model_validate({"name": person.name, "status": person.status or "member", **details})


def checked(people: People) -> People:
    """Without the names and details that could not be saved, each of which is told."""
    if len(people.found) > MAX_PLAYERS:
        raise Impossible(f"A club can have at most {MAX_PLAYERS:,} players.", "names")
    kept = People(left_out=list(people.left_out))
    for person in people.found:
        try:
            kept.found.append(replace(person, name=checked_new_name(person.name)))
        except ValueError as error:
            kept.left_out.append(f"“{person.name[:30]}” was left out. {error}.")
            continue
        for field in LONGEST:
            try:
                setattr(kept.found[-1], field, checked_detail(field, getattr(person, field)))
            except ValueError as error:
                setattr(kept.found[-1], field, "")
                kept.left_out.append(f"The {field} of {person.name} was left out. {error}.")
    return kept


@act
def add_listed(context: Context, people: list[Person], replacing: Collection[str]) -> list[PlayerView]:
    """From a list that she has checked. Whoever is on the roster becomes what the list says, if it says."""
    for name, times in Counter(person_key(person.name) for person in people).items():
        if times > 1:
            twice = next(person.name for person in people if person_key(person.name) == name)
            message = f"{twice} is there twice. If they are two people, add an initial. If not, clear one."
            raise Impossible(message, "people")
    wanted = list(map(as_new_player, people))
    for position, known in enumerate(known_people(context, wanted)):
        if known:
            stored = read_contact(context, known)
            clashing = wanted[position].replaces(stored)
            wanted[position] = wanted[position].but(
                **{f: "" for f in clashing if detail_id(known, f, stored) not in replacing}
            )
    added = add_people(context, wanted, replacing)
    for person, player in zip(people, added, strict=True):
        if (
            person.status in ("member", "sub")
            and player.status not in (person.status, "retired")
            and player.id != GHOST
        ):
            edit_player(context, player.id, PlayerEdit(sub=person.status == "sub"))
    return added
