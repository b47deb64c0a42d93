"""One entry of the roster."""

from datetime import datetime
from typing import Literal

from chalicelib.core.model import Model

Status = Literal["member", "sub", "retired"]


class Player(Model):
    name: str
    sub: bool = False  # it stays when she retires, or retiring would put her on the boards
    retired: bool = False
    guest: bool = False  # a sub who is known from a fundraiser only
    spellings: list[str] = []  # former names and answers to imports, oldest first; for organisers only
    external_id: str | None = None  # what a club app calls her
    merged_at: datetime | None = None

    @property
    def status(self) -> Status:
        if self.retired:
            return "retired"
        return "sub" if self.sub else "member"

    def standing(self, sub: bool, retired: bool) -> "Player":
        return self.but(sub=sub, retired=retired, guest=self.guest and sub)

    def with_status(self, status: Status) -> "Player":
        if status == "retired":
            return self.but(retired=True)
        return self.standing(sub=status == "sub", retired=False)
