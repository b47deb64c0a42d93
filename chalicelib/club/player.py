"""One entry of the roster."""

from datetime import datetime
from typing import Literal

from chalicelib.core.model import Model

Status = Literal["member", "sub", "retired"]


class Player(Model):
    name: str
    status: Status = "member"
    retired_as_sub: bool = False
    guest: bool = False  # known from a fundraiser only; her status is that of a sub
    spellings: list[str] = []  # former names and answers to imports, oldest first; for organisers only
    external_id: str | None = None  # what a club app calls her
    merged_at: datetime | None = None
    deleting: str | None = None  # the mark of a deletion that is under way

    @property
    def sub(self) -> bool:
        return self.status == "sub" or self.retired_as_sub

    @property
    def retired(self) -> bool:
        return self.status == "retired"

    def standing(self, sub: bool, retired: bool) -> "Player":
        if self.guest and not sub:
            return self.but(guest=False).standing(sub, retired)
        if retired:
            return self.but(status="retired", retired_as_sub=sub)
        return self.but(status="sub" if sub else "member", retired_as_sub=False)

    def with_status(self, status: Status) -> "Player":
        """A sub who retires is still a sub, or retiring would put her on the boards."""
        if status == "retired":
            return self.standing(self.sub, retired=True)
        return self.standing(status == "sub", retired=False)
