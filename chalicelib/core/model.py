"""The base of every value, and the field types that the whole service shares."""

import re
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Id = Annotated[str, Field(pattern=r"^[a-z0-9-]+$", max_length=40)]
Cents = Annotated[int, Field(strict=True, ge=0, le=100_000_000)]
Flag = Annotated[bool, Field(strict=True)]


def is_id(text: str) -> bool:
    return re.fullmatch("[a-z0-9-]{1,40}", text) is not None


class Model(BaseModel):
    # Building validators on first use keeps a cold start short.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        if unknown := changes.keys() - type(self).model_fields.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)

    def given(self) -> dict[str, Any]:
        """The fields that the sender named, for a partial edit."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class Editable(Model):
    """A body that a client may read, edit and send back with the read-only fields still in it."""

    read_only: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _without_read_only(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        ignored = cls.read_only.difference(cls.model_fields)
        return {name: value for name, value in data.items() if name not in ignored}
