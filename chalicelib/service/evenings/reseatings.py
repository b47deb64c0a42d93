"""Tell waiting phones that a past round's seats have changed, since their polls do not read that round."""

from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.game.moving import partnerships
from chalicelib.service.context import Context
from chalicelib.store import kinds


def changes_partners(old: Round, new: Round) -> bool:
    """Later partners are chosen by who has been together all evening."""
    return partnerships(old.results().values()) != partnerships(new.results().values())


def count_reseating(context: Context, evening_id: str) -> None:
    context.change_evening(evening_id, lambda stored: stored.but(reseatings=stored.reseatings + 1))


def note_reseating(context: Context, evening_id: str, place: Place, old: Round, new: Round) -> None:
    """For a writer who has not read the later rounds."""
    evening = context.read(kinds.evening(context.life, evening_id))
    if evening is None or evening.closed or evening.deleted_at or not changes_partners(old, new):
        return
    if any(other > place for other in context.rounds(evening_id, place)):
        count_reseating(context, evening_id)
