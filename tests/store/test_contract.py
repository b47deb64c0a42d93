"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chalicelib.club.roster import Player, Roster
from chalicelib.core.errors import Unavailable
from chalicelib.store import kinds
from chalicelib.store.addresses import Life
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Item, Key, Outdated, new_revision

KEY = Key("f#club", "roster")


def item(key=KEY, body=b"\x00\xffbody"):
    return Item(key, new_revision(), 1, body)


def test_what_is_put_can_be_got_until_it_is_deleted(backend):
    backend.store.put(first := item(), None)
    assert backend.store.get(KEY) == first
    backend.store.delete(KEY)
    backend.store.delete(KEY)
    assert backend.store.get(KEY) is None


def test_a_put_needs_the_stored_revision(backend):
    with pytest.raises(Outdated):
        backend.store.put(item(), "never-there")
    backend.store.put(first := item(), None)
    backend.store.put(second := item(), first.revision)
    for stale in (None, first.revision):
        with pytest.raises(Outdated):
            backend.store.put(item(), stale)
    assert backend.store.get(KEY) == second


def test_a_delete_at_a_revision_spares_what_was_written_since(backend):
    backend.store.put(first := item(), None)
    backend.store.put(second := item(), first.revision)
    with pytest.raises(Outdated):
        backend.store.delete(KEY, first.revision)
    assert backend.store.get(KEY) == second
    backend.store.delete(KEY, second.revision)
    backend.store.delete(KEY, second.revision)
    assert backend.store.get(KEY) is None


def test_a_put_that_is_sent_again_does_not_conflict_with_itself(backend):
    first, second = item(), item()
    for each, replaces in [(first, None), (first, None), (second, first.revision), (second, first.revision)]:
        backend.store.put(each, replaces)
    assert backend.store.get(KEY) == second


def test_get_many_takes_any_number_of_keys(backend):
    keys = [Key("d#club", f"{n:03}") for n in range(250)]
    for key in keys[::25]:
        backend.store.put(item(key), None)
    assert set(backend.store.get_many(keys + keys[:1])) == set(keys[::25])


def test_a_query_is_ordered_inclusive_and_goes_past_a_page(backend):
    for sk in "fdbace":
        backend.store.put(item(Key("d#club", sk), b"x" * 390_000), None)
    backend.store.put(item(Key("d#club-2", "c")), None)
    assert [found.key.sk for found in backend.store.query("d#club", "b", "f")] == list("bcdef")
    assert [found.key.sk for found in backend.store.query("d#club", "b", "f", limit=4)] == list("bcde")
    assert backend.store.query("d#club", "f", "b") == []
    assert [found.key.sk for found in backend.store.query("d#club", "a", "e", backwards=True)] == list(
        "edcba"
    )
    assert [found.key.sk for found in backend.store.query("d#club", "a", "e", 4, True)] == list("edcb")


def test_every_write_of_a_fact_reaches_the_feed(backend):
    backend.store.put(item(), None)
    backend.store.delete(KEY)
    assert [record["dynamodb"]["Keys"]["sk"]["S"] for record in backend.feed.take()] == ["roster", "roster"]
    assert backend.feed.take() == []


def add(name):
    return lambda roster: (roster or Roster()).adding([Player(name=name)], lambda: name)


def test_an_update_starts_again_when_another_writer_got_in_between(backend):
    slow, ref = Documents(backend.store), kinds.ROSTER.of(Life("club"))
    slow.read(ref)
    Documents(backend.store).update(ref, add("ann"))
    assert list(slow.update(ref, add("bea")).players) == ["ann", "bea"]


def test_an_update_that_keeps_losing_gives_up_at_its_deadline(backend):
    def always_beaten(roster):
        Documents(backend.store).update(kinds.ROSTER.of(Life("club")), add(new_revision()))
        return add("slow")(roster)

    with pytest.raises(Unavailable, match="try again"):
        Documents(backend.store, deadline=0.1).update(kinds.ROSTER.of(Life("club")), always_beaten)


def test_of_many_puts_at_one_revision_exactly_one_wins(atomic_backend):
    def wins(_):
        try:
            atomic_backend.store.put(item(), None)
        except Outdated:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(wins, range(32))) == 1
