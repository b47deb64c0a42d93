"""An erased hostess takes the places and notes of her nights with her."""

from chalicelib.club.evening import Evening
from chalicelib.service.context import Context
from chalicelib.store import kinds


def forget_places(context: Context, players: list[str]) -> None:
    """Deleted evenings too, since they can be brought back."""

    def forget(stored: Evening | None) -> Evening:
        assert stored is not None
        return stored.but(place=None, note=None).following(stored, context.stamp().at)

    for evening_id, evening in context.stored_evenings().items():
        if evening.host in players and (evening.place or evening.note):
            context.change(kinds.evening(context.life, evening_id), forget)
