"""Being a member, a sub or a guest holds from a date, so that today's roster does not rewrite the past."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal, Self

from chalicelib.club.periods import FIRST_YEAR
from chalicelib.core.model import Model

Status = Literal["member", "sub", "retired"]
ALWAYS = date(FIRST_YEAR, 1, 1)
MAX_EARLIER = 24
_STRONGEST_FIRST: list[Status] = ["member", "sub", "retired"]


class Earlier(Model):
    until: date  # the first day on which it no longer held
    sub: bool
    guest: bool


class Membership(Model):
    sub: bool = False  # it stays when she retires, or retiring would put her on the boards
    retired: bool = False
    guest: bool = False  # a sub who is known from a fundraiser only
    earlier: list[Earlier] = []  # oldest first

    @property
    def status(self) -> Status:
        if self.retired:
            return "retired"
        return "sub" if self.sub else "member"

    @property
    def membership(self) -> "Membership":
        return Membership(**{name: getattr(self, name) for name in Membership.model_fields})

    def standing(self, sub: bool, retired: bool) -> Self:
        return self.but(sub=sub, retired=retired, guest=self.guest and sub)

    def with_status(self, status: Status) -> Self:
        if status == "retired":
            return self.but(retired=True)
        return self.standing(sub=status == "sub", retired=False)

    def on(self, day: date) -> Self:
        then = next((each for each in self.earlier if day < each.until), None)
        return self.but(sub=then.sub, guest=then.guest) if then else self

    def holding_since(self, since: date, before: Sequence["Membership"]) -> Self:
        """Until then she is the strongest of `before`. With nothing before, she has always been so."""
        changes = {each.until for past in before for each in past.earlier if each.until < since}
        stretches = [_until(day, before) for day in sorted({*changes, since}) if before and day > ALWAYS]
        following: list[Earlier | Membership] = [*stretches[1:], self] if stretches else []
        earlier = [
            a for a, b in zip(stretches, following, strict=True) if (a.sub, a.guest) != (b.sub, b.guest)
        ]
        return self.but(earlier=earlier[-MAX_EARLIER:])

    def strongest_with(self, other: "Membership") -> Self:
        """A guest's spelling says nothing of how one of the club's own stands."""
        if other.guest or _STRONGEST_FIRST.index(other.status) >= _STRONGEST_FIRST.index(self.status):
            return self
        return self.standing(other.sub, other.retired)


def _until(day: date, memberships: Sequence[Membership]) -> Earlier:
    then = [each.on(day - timedelta(1)) for each in memberships]
    return Earlier(until=day, sub=all(each.sub for each in then), guest=all(each.guest for each in then))
