"""Keys that act as one player. Hers have a document of their own, which a key or its id names."""

from chalicelib.club.keys import KeyRecord, PersonalKeys, prefix_for, tag_for, tag_in
from chalicelib.service.context import Context
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref


def records_for(context: Context, key_or_id: str) -> list[KeyRecord]:
    """The records among which it must be, unless it is an evening's."""
    tag = tag_in(key_or_id)
    if tag is None:
        return context.club.keys
    return (context.read(_ref(context, tag)) or PersonalKeys()).keys


def personal_records(context: Context) -> list[KeyRecord]:
    documents = context.docs.each(kinds.PERSONAL_KEYS.all(context.generation)).values()
    return [record for hers in documents for record in hers.keys]


def personal_keys(context: Context, player: str) -> list[KeyRecord]:
    return records_for(context, prefix_for(player))


def save_personal_keys(context: Context, player: str, records: list[KeyRecord]) -> None:
    context.save(_ref(context, tag_for(player)), PersonalKeys(keys=records) if records else None)


def _ref(context: Context, tag: str) -> Ref[PersonalKeys]:
    return kinds.PERSONAL_KEYS.all(context.generation).at(tag)
