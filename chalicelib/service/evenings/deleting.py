"""Take an evening out of everything, and bring it back. Its documents stay as they are meanwhile."""

from pydantic import Field

from chalicelib.club.doubles import doubles
from chalicelib.club.evening import Evening
from chalicelib.core.errors import Conflict, NotFound, VersionNeeded
from chalicelib.core.model import Model
from chalicelib.core.versions import check_overwrite
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, check_date_has_room, evening_view, read_evening
from chalicelib.service.money.ledger_payouts import note_closing
from chalicelib.service.responses import Stored
from chalicelib.store import kinds


class DeletedEvenings(Model):
    evenings: list[EveningView] = Field(description="The latest 200, latest first.")


def delete_evening(context: Context, evening_id: str, if_match: str | None) -> EveningView:
    def delete(stored: Evening | None) -> Evening:
        evening = _stored(stored, evening_id)
        if evening.deleted_at:
            return evening
        if if_match is None:
            raise VersionNeeded("To delete an evening, send its ETag as If-Match.")
        view = evening_view(context, evening_id, evening)
        check_overwrite("evening", view, view.etag, if_match)
        return evening.deleted(context.stamp().at).following(evening, context.stamp().at)

    note_closing(context, evening_id)
    return evening_view(context, evening_id, context.change(kinds.evening(context.life, evening_id), delete))


def bring_back_evening(context: Context, evening_id: str) -> Stored[EveningView]:
    def bring_back(stored: Evening | None) -> Evening:
        evening = _stored(stored, evening_id)
        if not evening.deleted_at:
            return evening
        check_date_has_room(context, evening_id, evening.date)
        _check_merges(context, evening_id)
        return evening.deleted(None).following(evening, context.stamp().at)

    context.change(kinds.evening(context.life, evening_id), bring_back)
    return read_evening(context, evening_id)


def deleted_evenings(context: Context) -> DeletedEvenings:
    stored = reversed(context.stored_evenings().items())
    views = [evening_view(context, i, evening) for i, evening in stored if evening.deleted_at]
    return DeletedEvenings(evenings=views[:200])


def _check_merges(context: Context, evening_id: str) -> None:
    """A merge does not look at deleted evenings."""
    name = context.roster.name
    found = doubles(context.rounds(evening_id), context.cards(evening_id), context.club.aliases())
    for one, other, what in found:
        raise Conflict(
            f"{name(one)} and {name(other)} are merged into one player, but both {what}. "
            "Undo the merge, then bring the evening back.",
            "evening",
        )


def _stored(evening: Evening | None, evening_id: str) -> Evening:
    if evening is None:
        raise NotFound(f"There is no evening with the id {evening_id}.", "evening")
    return evening
