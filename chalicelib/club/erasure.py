"""What erasing someone takes out of a document. It goes by shape, so it fits a backup or an old copy too."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from chalicelib.club.contacts import Contact
from chalicelib.club.merges import Merges
from chalicelib.club.roster import Roster
from chalicelib.core.model import Model
from chalicelib.core.names import MAX_CHARACTERS, rewording

T = TypeVar("T", bound=Model)
# Where a link's label is kept, or a history names whose link made a change.
_LABELS = ("by", "label", "link")
_NAMELESS: dict[str, object] = {"spellings": [], "external_id": None, "retired": True}


class Erasure(Model):
    stand_ins: dict[str, str]  # the name that each erased id gets
    people: list[str]  # those of them who go as a person, and not as a spelling of someone who stays
    names: dict[str, str]  # what becomes of each name in a label

    @classmethod
    def of(cls, roster: Roster, merges: Merges, erased: Sequence[str]) -> "Erasure":
        """`roster` still has their names."""
        after = roster.erasing(erased)
        people = [player for player in erased if merges.person(player) in erased]
        staying = [player.name for each, player in roster.players.items() if each not in erased]
        names: dict[str, str] = {}
        for player in erased:
            hers = [roster.name(player), *roster.player(player).spellings]
            if player in people:
                hers += {name.split()[0] for name in hers} - {name.split()[0] for name in staying}
            names |= dict.fromkeys(hers, after.name(merges.person(player)))
        return cls(
            stand_ins={player: after.name(player) for player in erased},
            people=people,
            names=names | {name: name for name in staying},
        )

    @cached_property
    def reworded(self) -> Callable[[str], str]:
        return rewording(self.names)

    def names_her(self, text: str | None) -> bool:
        return text is not None and self.reworded(text) != text

    def from_document(self, document: T) -> T:
        content = document.model_dump(mode="json")
        erased = self.from_json(content)
        return document if erased == content else type(document).model_validate(erased)

    def from_json(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.from_json(each) for each in value]
        if not isinstance(value, dict):
            return value
        if isinstance(value.get("host"), str) and value["host"] in self.people:
            hers = ["host"] * bool(value.get("is_planned")) + ["place", "note"] * (
                not value.get("fundraiser")
            )
            value = {key: each for key, each in value.items() if key not in hers}
        return {key: self._part(key, each) for key, each in value.items() if not self._is_contact(key, each)}

    def _is_contact(self, key: str, value: Any) -> bool:
        return key in self.people and isinstance(value, dict) and value.keys() == Contact.model_fields.keys()

    def _part(self, key: str, value: Any) -> Any:
        if key in _LABELS and isinstance(value, str):
            return self.reworded(value)[: max(len(value), MAX_CHARACTERS)].rstrip()
        if key in self.stand_ins and isinstance(value, dict) and "name" in value:
            nameless = _NAMELESS | {"name": self.stand_ins[key]}
            return {field: nameless.get(field, each) for field, each in value.items()}
        return self.from_json(value)
