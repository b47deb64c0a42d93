"""A backup may hold only what some release could have written. Checked before anything is changed."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from chalicelib.core.errors import Impossible, Refusal
from chalicelib.core.model import Model
from chalicelib.service.transfer.backup_file import Backup, Saved
from chalicelib.service.transfer.sound_documents import Checker
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Kind
from chalicelib.store.formats import encode

CHECKS: dict[Kind[Model], Callable[[Checker, Any, Saved], None]] = {
    kinds.CLUB: Checker.club,
    kinds.ROSTER: Checker.roster,
    kinds.CONTACTS: Checker.contacts,
    kinds.EVENING: Checker.evening,
    kinds.ROUND: Checker.round,
    kinds.CARDS: Checker.cards,
    kinds.PERSONAL_KEYS: Checker.personal_keys,
    kinds.REPLIES: Checker.replies,
    kinds.FINAL: Checker.final,
    kinds.CHAMPIONSHIPS: Checker.championships,
    kinds.PAID: Checker.paid,
    kinds.PAID_OUT: Checker.paid_out,
    kinds.ENTRY: Checker.entry,
    kinds.DUES: Checker.dues,
    kinds.IMPORT: Checker.import_record,
    kinds.IMPORT_PART: Checker.import_part,
    kinds.YEAR_TOTALS: Checker.year_totals,
}


def validate_backup(backup: Backup) -> set[str]:
    """Gives the players whom it names, but who were deleted under a slow writer that then crashed."""
    checker = Checker(backup)
    for saved in [*backup.facts, Saved(kinds.CLUB, "", "", backup.club)]:
        try:
            CHECKS[saved.kind](checker, saved.document, saved)
            encode(saved.ref(Generation(backup.id)), saved.document)
        except (Refusal, ValueError, LookupError) as error:
            where = " ".join(part[:40] for part in (saved.evening, saved.kind.name, saved.name) if part)
            raise Impossible(
                f"This backup cannot be right, in its {where}: {_why(error)} Nothing was changed."
            ) from None
    return checker.lost


def _why(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].removeprefix('Value error, ')}."
    if isinstance(error, LookupError):
        return "A part of it is missing."
    return str(error)[:200].rstrip(".") + "."
