"""Say where two spellings of one person both have a score."""

from chalicelib.club.doubles import doubles
from chalicelib.club.night import Night
from chalicelib.service.context import Context


def merge_warnings(context: Context, evening_id: str, night: Night) -> list[str]:
    """What a very slow write can still leave behind. Both spellings are counted until it is settled."""
    name = context.shown.name
    return [
        f"{name(one)} and {name(other)} are merged into one player, but both {what}. "
        "The organiser should correct that, or undo the merge."
        for one, other, what in doubles(night.rounds, context.cards(evening_id), night.aliases)
    ]
