"""Take an evening out of everything, and bring it back. Its documents stay as they are meanwhile."""

from pydantic import Field

from chalicelib.club.doubles import doubles
from chalicelib.core.errors import Conflict, VersionNeeded
from chalicelib.core.model import Model
from chalicelib.core.versions import check_overwrite
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, check_date_has_room, evening_view, read_evening
from chalicelib.service.responses import Stored


class DeletedEvenings(Model):
    evenings: list[EveningView] = Field(description="The latest 200, latest first.")


@act
def delete_evening(context: Context, evening_id: str, if_match: str | None) -> EveningView:
    evening = context.stored_evening(evening_id)
    view = evening_view(context, evening_id, evening)
    if not evening.deleted_at:
        if if_match is None:
            raise VersionNeeded("To delete an evening, send its ETag as If-Match.")
        check_overwrite("evening", view, view.etag, if_match)
        context.save_evening(evening_id, evening.but(deleted_at=context.now()))
    return view


@act
def bring_back_evening(context: Context, evening_id: str) -> Stored[EveningView]:
    evening = context.stored_evening(evening_id)
    if evening.deleted_at:
        check_date_has_room(context, evening_id, evening.date)
        _check_merges(context, evening_id)
        context.save_evening(evening_id, evening.but(deleted_at=None))
    return read_evening(context, evening_id)


def deleted_evenings(context: Context) -> DeletedEvenings:
    stored = reversed(context.stored_evenings().items())
    views = [evening_view(context, i, evening) for i, evening in stored if evening.deleted_at]
    return DeletedEvenings(evenings=views[:200])


def _check_merges(context: Context, evening_id: str) -> None:
    """A merge does not look at deleted evenings."""
    name = context.roster.name
    found = doubles(context.rounds(evening_id), context.cards(evening_id), context.merges)
    for one, other, what in found:
        raise Conflict(
            f"{name(one)} and {name(other)} are merged into one player, but both {what}. "
            "Undo the merge, then bring the evening back.",
            "evening",
        )
