"""The organiser's own to-do: the rest of the set-up, keeping her link, and a backup."""

from pydantic import TypeAdapter

from chalicelib.club.desk import Desk
from chalicelib.club.evening_details import Note
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.store import kinds


def read_desk(context: Context) -> Desk:
    return context.read(kinds.DESK.of(context.generation)) or Desk()


@act
def note_on_desk(context: Context, /, **changes: object) -> None:
    context.save(kinds.DESK.of(context.generation), read_desk(context).but(**changes))


def cannot_be_locked_out(context: Context) -> bool:
    organisers = [record for record in context.club.keys if record.kind == "organiser"]
    return read_desk(context).link_kept or any(not record.owner for record in organisers)


@act
def write_club_note(context: Context, note: str | None) -> None:
    context.save_club(context.club.but(note=TypeAdapter(Note).validate_python(note or "") or None))
