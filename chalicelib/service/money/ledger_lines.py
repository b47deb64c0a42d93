"""The lines of the books. The service's own words name nobody: people stand beside them, by id."""

from collections.abc import Mapping
from datetime import date as Date
from typing import Literal

from pydantic import Field

from chalicelib.club.ledger import Dues, Entry, EntryKind
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.service.context import Context
from chalicelib.service.money.prizes import Payout


class LedgerEntry(Model):
    id: str = Field(description="With `evening`, it names the entry.")
    kind: EntryKind | Literal["buy_ins", "payouts", "settled", "change"] = Field(
        description="A `change` moves no money until it is settled."
    )
    date: Date
    text: str
    evening: str | None = None
    in_cents: int = 0
    out_cents: int = 0
    people: list[Payout] = Field([], description="In a change, what she should give back is negative.")
    voided: bool = Field(False, description="It counts nowhere.")
    can_be_voided: bool = True


def people(context: Context, cents: Mapping[str, int]) -> list[Payout]:
    found = [
        Payout(id=p, name=context.shown.name(p), cents=c) for p, c in context.merges.added_up(cents).items()
    ]
    return sorted(found, key=lambda each: alphabetical(each.name))


def written_line(context: Context, entry_id: str, entry: Entry, dues: Mapping[str, Dues]) -> LedgerEntry:
    text = entry.text or "Dues"
    if not entry.text and entry.period and entry.period in dues:
        text = f"Dues for {dues[entry.period].title}"
    line = LedgerEntry(id=entry_id, kind=entry.kind, date=entry.date, text=text, voided=entry.voided)
    if entry.player:
        line = line.but(people=people(context, {entry.player: entry.cents}))
    if entry.kind == "spending":
        return line.but(out_cents=entry.cents)
    return line.but(in_cents=entry.cents)
