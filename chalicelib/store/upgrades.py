"""The steps from one format to the next. They work on plain JSON, for stored items and backups alike."""

from chalicelib.club.keys import upgraded_key
from chalicelib.store.addresses import Json


def club_from_1(club: Json) -> Json:
    # Its facts stay under the keys that they have, so that nothing needs to be moved.
    return _with_copyable_keys(club) | {"bare_keys": True}


def evening_from_1(evening: Json) -> Json:
    return _with_copyable_keys(evening) | {"buy_ins_by_ticks": evening.get("closed", False)}


def _with_copyable_keys(document: Json) -> Json:
    return document | {"keys": [upgraded_key(record) for record in document.get("keys", [])]}
