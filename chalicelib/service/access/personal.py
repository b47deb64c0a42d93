"""Keys that act as one player. Hers have a document of their own, which a key or its id names."""

from collections.abc import Callable, Iterable

from chalicelib.club.keys import KeyRecord, PersonalKeys, tag_for, tag_in
from chalicelib.service.context import Context
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref


def records_for(context: Context, key_or_id: str) -> list[KeyRecord]:
    """The records among which it must be, unless it is an evening's."""
    tag = tag_in(key_or_id)
    if tag is None:
        return context.club.keys
    return _live(context, context.read(_ref(context, tag)) or PersonalKeys())


def personal_records(context: Context) -> list[KeyRecord]:
    documents = context.docs.each(kinds.PERSONAL_KEYS.all(context.life)).values()
    return [record for hers in documents for record in _live(context, hers)]


def change_personal_keys(
    context: Context, player: str, change: Callable[[list[KeyRecord]], list[KeyRecord]]
) -> list[KeyRecord]:
    ref = _ref(context, tag_for(player))
    return context.change(ref, lambda hers: PersonalKeys(keys=change(hers.keys if hers else []))).keys


def end_personal_keys(context: Context, players: Iterable[str]) -> None:
    refs = [_ref(context, tag_for(player)) for player in players]
    context.docs.fetch(*refs)
    for ref in refs:
        if context.docs.revision(ref):
            context.docs.delete(ref)


def _live(context: Context, hers: PersonalKeys) -> list[KeyRecord]:
    # A deletion that was cut short may have left them behind.
    return [record for record in hers.keys if record.player in context.roster.players]


def _ref(context: Context, tag: str) -> Ref[PersonalKeys]:
    return kinds.PERSONAL_KEYS.all(context.life).at(tag)
