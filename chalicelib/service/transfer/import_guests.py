"""A name in a sheet that a fundraiser's guest bears: she may be meant, or somebody new."""

from chalicelib.club.guests import name_key
from chalicelib.service.context import Context
from chalicelib.service.transfer.import_evenings import SheetEvenings
from chalicelib.service.transfer.import_former_names import rows_by_name
from chalicelib.sheets.people import answered_names
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Row


def guests_namesakes(
    context: Context, reading: Reading, answers: Answers, evenings: SheetEvenings
) -> tuple[set[str], list[Problem]]:
    """The guests' names that mean somebody new, and a question for each that is in doubt."""
    uses = rows_by_name(reading)
    confirmed = set(map(name_key, answered_names(answers).values()))
    accepted = set(map(name_key, answers.new_player))
    new, problems = set(), []
    for guest, player in context.roster.players.items():
        name = player.name
        if not player.guest or name not in uses:
            continue
        if name_key(name) in accepted:
            new.add(name)
        elif name_key(name) in confirmed or any(
            _is_hers(context, row, guest, evenings) for row in uses[name]
        ):
            continue
        elif answers.new_players == "accept":
            new.add(name)
        else:
            message = f"“{name}” is not in the club, but a fundraiser had a guest of that name."
            fix = "Say that the guest is meant, or confirm that this is a new player."
            problems.append(uses[name][0].problem(None, message, fix, name, kind="name").but(value=name))
    return new, problems


def _is_hers(context: Context, row: Row, guest: str, evenings: SheetEvenings) -> bool:
    """Our own export means her, and so does a night that she came to."""
    if row.header.exported:
        return True
    evening_id = evenings.ids.get(row.when)
    if evening_id is None or evening_id in evenings.new:
        return False
    if guest in evenings.all[evening_id].came:
        return True
    return context.merges.person(guest) in context.night(evening_id).totals(context.cards(evening_id))
