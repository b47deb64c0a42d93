from chalicelib.club.keys import KeyRecord, find_key, key_hash, upgraded_key

STORED = {"id": "k", "label": "Chat", "hash": key_hash("first"), "created_at": "2026-03-14T19:00:00Z"}


def test_a_key_that_was_stored_as_a_hash_gains_a_second_spelling():
    upgraded = upgraded_key(STORED | {"kind": "viewer"})
    record = KeyRecord.model_validate(upgraded)
    assert find_key("first", [record]) == find_key(record.key, [record]) == record
    assert find_key(record.hash, [record]) is None
    assert upgraded_key(STORED | {"kind": "viewer"}) == upgraded_key(upgraded) == upgraded


def test_nothing_that_is_stored_opens_the_club_as_an_organiser():
    organiser = STORED | {"kind": "organiser"}
    assert upgraded_key(organiser) == organiser
    assert find_key("planted", [KeyRecord.model_validate(organiser | {"key": "planted"})]) is None
