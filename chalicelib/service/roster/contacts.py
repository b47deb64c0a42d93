"""Read and keep phones, emails and addresses."""

from collections.abc import Mapping

from pydantic import Field, ValidationInfo, field_validator

from chalicelib.club.contacts import LONGEST, Contact, Contacts, checked_detail
from chalicelib.core.errors import Forbidden, Impossible
from chalicelib.core.model import Model
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.facts import HostessChanged, PlayersDeleted, PlayersErased
from chalicelib.store import kinds

MAX_BYTES = 390_000  # before compression, so that the document always fits


class ContactEdit(Model):
    """What is left out stays. Null or an empty text removes a detail."""

    phone: str | None = Field(None, description="One number of 7 to 15 digits, spelt as you like.")
    email: str | None = None
    address: str | None = None

    @field_validator("phone", "email", "address")
    @classmethod
    def _checked(cls, text: str | None, info: ValidationInfo) -> str:
        return checked_detail(str(info.field_name), text or "")

    def details(self) -> dict[str, str]:
        return {field: text for field, text in self.given().items() if field in LONGEST}

    def replaces(self, stored: Contact) -> list[str]:
        """The details that would be lost."""
        return [field for field, text in self.details().items() if getattr(stored, field) not in ("", text)]


class PlayerContact(Contact):
    player: str


class ContactList(Model):
    contacts: list[PlayerContact]


def list_contacts(context: Context) -> ContactList:
    if context.is_volunteer:
        raise Forbidden("A fundraiser’s link does not show the members’ contacts.")
    found = contacts_of(context).items()
    return ContactList(contacts=[PlayerContact(player=player, **dict(contact)) for player, contact in found])


def contacts_of(context: Context) -> dict[str, Contact]:
    """By person, following merges. Empty for a caller who may not see them."""
    if not context.caller.sees_private or context.is_volunteer:
        return {}
    stored, roster = _stored(context), context.roster
    found: dict[str, Contact] = {}
    for player_id in sorted(stored.players, key=lambda each: (each in context.club.merges, each)):
        if player_id in roster.players:
            person = context.merges.person(player_id)
            found[person] = found.get(person, Contact()).filled_from(stored.players[player_id])
    return found


def read_contact(context: Context, player_id: str) -> Contact:
    context.roster.player(player_id)
    return _stored(context).of(_sources(context, player_id))


@act
def edit_contact(context: Context, player_id: str, edit: ContactEdit, if_match: str = "*") -> Contact:
    shown = read_contact(context, player_id)
    check_overwrite("contact", shown, etag_of(shown), if_match)
    edit_contacts(context, {player_id: edit})
    return read_contact(context, player_id)


def edit_contacts(context: Context, edits: Mapping[str, ContactEdit]) -> None:
    before = _stored(context)
    players = dict(before.players)
    for player_id, edit in edits.items():
        sources = _sources(context, player_id)
        shown = before.of(sources)
        changes = {field: text for field, text in edit.details().items() if text != getattr(shown, field)}
        players[player_id] = players.get(player_id, Contact()).but(**changes)
        # Or a merged spelling's detail would show in place of the one that was removed.
        removed = {field: text for field, text in changes.items() if not text}
        players |= {other: players[other].but(**removed) for other in sources if other in players}
    after = Contacts(players=players).only(players)
    _check_room(before, after)
    if after != before:
        context.save(kinds.CONTACTS.of(context.generation), after)
        context.unit.require(context.roster_ref)  # or a detail could outlive her deletion
    if any(after.of([each]).address != before.of([each]).address for each in players):
        context.announce(HostessChanged())


def _check_room(before: Contacts, after: Contacts) -> None:
    size = len(after.model_dump_json().encode())
    if size > MAX_BYTES and size > len(before.model_dump_json().encode()):
        raise Impossible(
            "The club has no room for more contact details, so these were not saved. "
            "Remove those of players who have left."
        )


def forget_contacts(context: Context, fact: PlayersErased | PlayersDeleted) -> None:
    """The details that came with a spelling are those of the person, who keeps them."""
    gone = set(fact.erasure.stand_ins if isinstance(fact, PlayersErased) else fact.players)
    ref = kinds.CONTACTS.of(context.generation)
    context.unit.require(ref)  # a detail may be on its way
    if contacts := context.read(ref):
        staying = set(context.merges.people(gone)) - gone
        players = contacts.players | {person: read_contact(context, person) for person in staying}
        context.save(ref, Contacts(players=players).only(players.keys() - gone))


def _stored(context: Context) -> Contacts:
    return context.read(kinds.CONTACTS.of(context.generation)) or Contacts()


def _sources(context: Context, player_id: str) -> list[str]:
    """A merged spelling keeps its own details, so that undoing the merge gives them back."""
    if player_id in context.club.merges:
        return [player_id]
    return [player_id, *sorted(context.merges.spellings(player_id) - {player_id})]
