"""Typed words that seem to name someone. Erasing her does not change them, so they are shown first."""

from collections.abc import Iterator

from pydantic import Field

from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.roster.players import erasure_of
from chalicelib.store import kinds


class Mention(Model):
    text: str
    evening: str | None = Field(description="Null for a line of the books, or a name in the settings.")


class Mentions(Model):
    mentions: list[Mention]


def read_mentions(context: Context, player_id: str) -> Mentions:
    erasure = erasure_of(context, player_id)
    typed = _typed_words(context, erasure.people)
    return Mentions(mentions=[each for each in typed if erasure.names_her(each.text)])


def _typed_words(context: Context, people: list[str]) -> Iterator[Mention]:
    """Like the erasure itself, it reads every evening. Her own place and note go with her."""
    for evening_id, evening in context.stored_evenings().items():
        private = [] if evening.host in people and not evening.fundraiser else [evening.place, evening.note]
        for text in filter(None, [evening.title, *private]):
            yield Mention(text=text, evening=evening_id)
    club, entries = context.club, [*context.docs.each(kinds.ENTRY.all(context.generation)).values()]
    for cash in context.docs.each(kinds.CASH.all(context.generation)).values():
        entries += cash.entries.values()
    names = [club.note, club.settings.name, *(season.name for season in club.seasons.values())]
    for text in filter(None, [*names, *(entry.text for entry in entries)]):
        yield Mention(text=text, evening=None)
