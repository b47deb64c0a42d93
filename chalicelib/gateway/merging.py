"""A form from a stale page changes only what was edited there, or shows the clash."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from chalicelib.core.errors import Conflict
from chalicelib.gateway.forms import DRAWN, Form

Saved = Mapping[str, object]  # by field name, what a page drawn at this moment would hold


class Clash(Conflict):
    def __init__(self, names: Collection[str]) -> None:
        super().__init__(
            "Someone else has changed this since you opened the page, so nothing of yours is saved yet. "
            "See what is marked below, then send it again to replace theirs."
        )
        self.names = frozenset(names)


def as_text(value: object) -> str:
    """A value as a browser sends it back."""
    if value is None or value is False:
        return ""
    if value is True:
        return "on"
    return str(value).strip().replace("\r\n", "\n")


def merge(form: Form, saved: Saved, together: Iterable[Collection[str]] = ()) -> Form:
    """The form as if she had made her edits on a fresh page.

    Fields that only make sense `together`, such as one card's numbers, are all hers or all left alone.
    """
    mine = {name for name in saved if form.edited(name)}
    for group in together:
        if not mine.isdisjoint(group):
            mine.update(group)
    today = {name: as_text(value) for name, value in saved.items()}
    clashes = [name for name in mine if today[name] not in (form.drawn(name), form[name])]
    if clashes:
        raise Clash(clashes)
    fields = dict(form.fields)
    for name, text in today.items():
        fields[DRAWN + name] = [text]
        if name not in mine:
            fields[name] = [text]
    return Form(fields, form.file)


def merge_ticks(form: Form, name: str, saved: Sequence[str]) -> list[str]:
    """A list of boxes with one name. Each is a field of its own, with two states, so none can clash."""
    ticked, drawn = form.all(name), set(form.all(DRAWN + name))
    unticked = drawn.difference(ticked)
    staying = [value for value in saved if value not in unticked]
    added = [value for value in ticked if value not in drawn]
    return list(dict.fromkeys(staying + added))


def check_seen(form: Form, saved: Saved) -> None:
    """For a button that removes or replaces something whole: she must have seen what goes."""
    unseen = [name for name, value in saved.items() if as_text(value) != form.drawn(name)]
    if unseen:
        raise Clash(unseen)
