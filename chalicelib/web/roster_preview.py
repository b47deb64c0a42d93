"""What was understood of a list of people, shown before any of it is stored. It travels in the form."""

from dataclasses import dataclass

from pydantic import ValidationError

from chalicelib.club.contacts import Contact
from chalicelib.core.errors import Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.roster.contacts import contacts_of
from chalicelib.service.roster.people import Understood, add_people, detail_id, known_people
from chalicelib.service.roster.players import NewPlayer, PlayerView, roster_names
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.render import page


@dataclass(frozen=True)
class Row:
    player: NewPlayer
    is_new: bool
    stored: Contact
    clashes: dict[str, str]  # by field, the id of the stored detail that differs


def show(call: Call, context: Context, understood: Understood, errors: FormErrors | None = None) -> Reply:
    return page(
        call,
        context,
        "roster_preview.html",
        errors,
        rows=_rows(context, understood),
        left_out=understood.left_out,
        carried=understood.model_dump_json(exclude_defaults=True),
    )


def carried(form: Form) -> Understood | None:
    try:
        return Understood.model_validate_json(form["people"])
    except ValidationError:
        return None


def confirm(context: Context, form: Form) -> list[PlayerView]:
    understood = carried(form)
    if understood is None:
        raise Impossible("The list did not arrive whole. Paste it or choose the sheet again.", "names")
    replacing, wanted = set(form.all("replace")), []
    for row in _rows(context, understood):
        staying = {field: "" for field, stored in row.clashes.items() if stored not in replacing}
        wanted.append(row.player.but(**staying))
    return add_people(context, wanted, replacing)


def _rows(context: Context, understood: Understood) -> list[Row]:
    spelt = roster_names(context.roster, understood.players)
    players = [player.but(name=name) for player, name in zip(understood.players, spelt, strict=True)]
    contacts, rows = contacts_of(context), []
    for player, known in zip(players, known_people(context, players), strict=True):
        stored = contacts.get(known or "", Contact())
        clashes = {field: detail_id(known or "", field, stored) for field in player.replaces(stored)}
        rows.append(Row(player, known is None, stored, clashes))
    return rows
