"""How to reach players. Kept apart from the roster, which every request reads."""

import re
from collections.abc import Collection, Iterable

from chalicelib.core.model import Model

LONGEST = {"phone": 40, "email": 120, "address": 200}
_PHONE = re.compile(r"(\+?[0-9 ().\-/–]+?)(?: ?(?:x|ext\.?) ?([0-9]{1,6}))?", re.IGNORECASE)
_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")


class Contact(Model):
    phone: str = ""
    email: str = ""
    address: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.phone or self.email or self.address)

    @property
    def tel(self) -> str:
        """A link that dials the number and can do nothing else, or "" if there is no number."""
        found = _PHONE.fullmatch(self.phone)
        if found is None:
            return ""
        # In +44 (0)20, the zero is not dialled.
        number = found[1].replace("(0)", "") if self.phone.startswith("+") else found[1]
        link = "tel:" + re.sub("[^0-9+]", "", number)
        return f"{link};ext={found[2]}" if found[2] else link

    def filled_from(self, other: "Contact") -> "Contact":
        return Contact(**{field: getattr(self, field) or getattr(other, field) for field in LONGEST})


class Contacts(Model):
    players: dict[str, Contact] = {}

    def of(self, player_ids: Iterable[str]) -> Contact:
        """Each detail comes from the first of these who has it."""
        contact = Contact()
        for player_id in player_ids:
            if player_id in self.players:
                contact = contact.filled_from(self.players[player_id])
        return contact

    def only(self, player_ids: Collection[str]) -> "Contacts":
        kept = {p: contact for p, contact in self.players.items() if p in player_ids and not contact.is_empty}
        return Contacts(players=kept)


def checked_detail(field: str, typed: str) -> str:
    """Raises ValueError. The message never quotes the detail, which is private."""
    lines = [" ".join(line.split()) for line in typed.splitlines()]
    # A phone's address book wraps a copied number in marks of direction.
    text = re.sub("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", "", ", ".join(filter(None, lines))).strip()
    text = re.sub("[\u2010\u2011]", "-", text)
    if len(text) > LONGEST[field]:
        raise ValueError(f"The {field} can have at most {LONGEST[field]} characters")
    if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise ValueError(f"The {field} has a character that cannot be shown")
    if text and field == "phone" and not is_phone(text):
        raise ValueError("Type one phone number, such as 312-555-0142")
    if text and field == "email" and not is_email(text):
        raise ValueError("Type one email address, such as ann@example.com")
    return text


def is_phone(text: str) -> bool:
    found = _PHONE.fullmatch(text)
    return found is not None and 7 <= sum(map(str.isdigit, found[1])) <= 15


def is_email(text: str) -> bool:
    return _EMAIL.fullmatch(text) is not None
