"""The feed of changes. The stream handler adds to it last, so the standings have whatever it lists."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from chalicelib.club.changes import CURSOR, ChangeKind, Changes, Subject
from chalicelib.core.errors import Gone, Impossible
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.standings.putting import Recipe, current_club, put_until_stored
from chalicelib.store import kinds
from chalicelib.store.addresses import Kind, RoundAdded
from chalicelib.store.protocol import Key

_KINDS: dict[Kind[Model], ChangeKind] = {
    kinds.ROUND: "scores",
    kinds.CARDS: "scores",
    kinds.FINAL: "scores",
    kinds.YEAR_TOTALS: "scores",
    kinds.EVENING: "evening",
    kinds.CASH: "evening",
    kinds.REPLIES: "replies",
    kinds.ROSTER: "roster",
    kinds.CONTACTS: "roster",
    kinds.CLUB: "club",
}
_PRIVATE = (kinds.REPLIES, kinds.CONTACTS)
_ROSTER = Subject("roster", None, is_private=False)


class Since(Model):
    after: str | None = Field(
        None, description="The cursor: the last answer's `next`. Without it, you get only `next`."
    )


class ListedChange(Model):
    kind: ChangeKind
    evening: str | None = Field(
        description="Null for the club, the roster, and a year that is kept as totals."
    )
    at: datetime


class ChangeList(Model):
    changes: list[ListedChange] = Field(description="Oldest first. One may be listed though nothing differs.")
    next: str


def read_changes(context: Context, since: Since) -> ChangeList:
    stored, sees_private = _stored(context), context.caller.sees_private
    valid = range(stored.oldest_cursor(sees_private), stored.latest + 1)
    seen = _number_in(since.after, context, valid) if since.after else valid.start
    new = [
        each for each in stored.noted if each.number > seen and (sees_private or not each.subject.is_private)
    ]
    changes = [ListedChange(kind=each.subject.kind, evening=each.subject.evening, at=each.at) for each in new]
    latest = new[-1].number if new else seen
    return ChangeList(changes=changes if since.after else [], next=f"{context.generation.tag}-{latest}")


def note_changes(context: Context, written: Iterable[tuple[Key, bool]]) -> None:
    """Each key comes with whether its item is new."""

    def noting(fresh: Context) -> Changes:
        stored = _stored(fresh)
        if _ROSTER not in subjects:
            return stored.noting(subjects, fresh.now())
        edition = fresh.roster.edition
        news = [each for each in subjects if each != _ROSTER or edition != stored.roster_edition]
        return stored.noting(news, fresh.now()).but(roster_edition=edition)

    club = current_club(context)
    if club is None or not club.is_readable:  # nothing has been counted, and no app has a cursor yet
        return
    subjects = []
    for key, is_new in written:
        kind = kinds.kind_at(key)
        is_current = kind is kinds.CLUB or kinds.generation_of(key) == context.generation
        if kind in _KINDS and is_current and _is_news(context, key, is_new):
            subjects.append(Subject(_KINDS[kind], kinds.evening_of(key), kind in _PRIVATE))
    if subjects:
        put_until_stored(context, Recipe(kinds.CHANGES.of(context.generation), noting))


def _is_news(context: Context, key: Key, is_new: bool) -> bool:
    """The start of a round is not. Nor are the books, but for what a night has raised."""
    if kinds.kind_at(key) is kinds.CASH:
        evening = context.find_evening(kinds.evening_of(key) or "")
        return evening is not None and evening.is_for_a_cause
    change = kinds.change_of(key, is_new)
    return not isinstance(change, RoundAdded) or bool(context.round(change.evening, change.place).tables)


def lose_track(context: Context) -> None:
    """After the stream may have dropped records. Every cursor is then too old."""
    ref = kinds.CHANGES.of(context.generation)
    put_until_stored(context, Recipe(ref, lambda fresh: _stored(fresh).having_lost_track()))


def _stored(context: Context) -> Changes:
    return context.read(kinds.CHANGES.of(context.generation)) or Changes()


def _number_in(cursor: str, context: Context, valid: range) -> int:
    found = CURSOR.fullmatch(cursor)
    if found is None:
        raise Impossible("This is not a `next` that the feed gave.", "after")
    number = int(found["number"])
    if found["generation"] != context.generation.tag or number not in valid:
        raise Gone(
            "This cursor is too old. Get a new one without `after`, then read the club afresh.", "after"
        )
    return number
