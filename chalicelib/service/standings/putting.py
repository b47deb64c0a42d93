"""Put derived documents so that a slower run can never leave an older one behind.

The order is always: the revision, then every source afresh, then a put even if nothing changed.
That put is what stops a slower run, which read older sources, from landing later.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from chalicelib.club.club import Club
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import Kind, Ref
from chalicelib.store.protocol import Outdated

T_co = TypeVar("T_co", bound=Model, covariant=True)


@dataclass(frozen=True)
class Recipe(Generic[T_co]):
    ref: Ref[T_co]
    count: Callable[[Context], T_co | None]


class Batch:
    """Documents with the same sources, which are read once. None may be a source of another."""

    def __init__(self, context: Context, recipes: Sequence[Recipe[Model]]) -> None:
        self._recipes = recipes
        self.sources = context.snapshot()
        self.sources.docs.fetch(*(recipe.ref for recipe in recipes))

    def put(self, kind: Kind[Model]) -> None:
        for recipe in self._recipes:
            if recipe.ref.kind is kind:
                if not _attempt(self.sources, recipe):
                    put(self.sources, recipe)
                self.sources.docs.forget(recipe.ref)  # a large club's periods add up to much memory


def current_club(context: Context) -> Club | None:
    club = context.read(kinds.club(context.club_id))
    return club if generations.is_current(club, context.generation) else None


def put(context: Context, recipe: Recipe[Model]) -> None:
    # Whoever wins a second conflict read its sources after this call began, so twice is enough.
    if not _attempt(context.snapshot(), recipe):
        _attempt(context.snapshot(), recipe)


def put_until_stored(context: Context, recipe: Recipe[Model]) -> None:
    """For a document that is mended in parts: whoever won may have been looking at another part."""
    while not _attempt(context.snapshot(), recipe):
        pass


def _attempt(fresh: Context, recipe: Recipe[Model]) -> bool:
    revision = fresh.docs.revision(recipe.ref)
    document = recipe.count(fresh) if current_club(fresh) else None
    try:
        if document is not None:
            fresh.docs.put(recipe.ref, document, revision)
            generations.club_after_write(fresh.docs, fresh.generation, [recipe.ref.key])
    except Outdated:
        return False
    return True
