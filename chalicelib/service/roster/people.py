"""Add players together with their contact details, from an app, a pasted list or a sheet."""

from collections.abc import Collection, Iterable

from pydantic import Field

from chalicelib.club.contacts import LONGEST, Contact, checked_detail, is_email, is_phone
from chalicelib.club.membership import Status
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.core.names import checked_new_name, match_key
from chalicelib.core.pasted_people import PastedPerson
from chalicelib.game.limits import GHOST
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.roster.contacts import ContactEdit, edit_contacts, read_contact
from chalicelib.service.roster.players import NewPlayer, PlayerView, add_players, roster_names
from chalicelib.sheets.address_book import read_address_book

STATUSES: dict[str, Status] = {"sub": "sub", "substitute": "sub", "alternate": "sub", "retired": "retired"}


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
    book = read_address_book(data)
    return _understood(book.people, book.left_out)


def understand_pasted(people: Iterable[PastedPerson], status: Status) -> Understood:
    rows, left_out = [], []
    for person in people:
        parts = person.rest.split(", ")
        address = ", ".join(part for part in parts if not (is_phone(part) or is_email(part)))
        if address != person.rest:
            left_out.append(f"{person.name} has a second phone or email. The first is kept.")
        if address and not any(map(str.isdigit, address)):
            left_out.append(f"“{address[:40]}”, after {person.name}, does not look like an address.")
            address = ""
        details = {"phone": person.phone, "email": person.email, "address": address}
        rows.append({"name": person.name, "status": status, **details})
    return _understood(rows, left_out)


def _understood(rows: list[dict[str, str]], left_out: list[str]) -> Understood:
    if len(rows) > MAX_PLAYERS:
        raise Impossible(f"A club can have at most {MAX_PLAYERS:,} players.")
    players = []
    for row in rows:
        try:
            name = checked_new_name(row["name"])
        except ValueError as error:
            left_out.append(f"“{row['name'][:30]}” was left out. {error}.")
            continue
        fields = {"name": name, "status": STATUSES.get(row["status"].lower(), "member")}
        for field in filter(row.get, LONGEST):
            try:
                fields[field] = checked_detail(field, row[field])
            except ValueError as error:
                left_out.append(f"The {field} of {name} was left out. {error}.")
        players.append(NewPlayer.model_validate(fields))
    return Understood(players=players, left_out=left_out)
