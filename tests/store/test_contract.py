"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chalicelib.club.roster import Player, Roster
from chalicelib.core.errors import Unavailable
from chalicelib.store import layout
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Item, Key, Outdated, new_revision

KEY = Key("f#club", "roster")


def item(key=KEY, body=b"\x00\xffbody"):
    return Item(key, new_revision(), 1, body)


def test_what_is_put_can_be_got_until_it_is_deleted(home):
    home.store.put(first := item(), None)
    assert home.store.get(KEY) == first
    home.store.delete(KEY)
    home.store.delete(KEY)
    assert home.store.get(KEY) is None


def test_a_put_needs_the_stored_revision(home):
    with pytest.raises(Outdated):
        home.store.put(item(), "never-there")
    home.store.put(first := item(), None)
    home.store.put(second := item(), first.revision)
    for stale in (None, first.revision):
        with pytest.raises(Outdated):
            home.store.put(item(), stale)
    assert home.store.get(KEY) == second


def test_a_put_that_is_sent_again_does_not_conflict_with_itself(home):
    first, second = item(), item()
    for each, replaces in [(first, None), (first, None), (second, first.revision), (second, first.revision)]:
        home.store.put(each, replaces)
    assert home.store.get(KEY) == second


def test_get_many_takes_any_number_of_keys(home):
    keys = [Key("d#club", f"{n:03}") for n in range(250)]
    for key in keys[::25]:
        home.store.put(item(key), None)
    assert set(home.store.get_many(keys + keys[:1])) == set(keys[::25])


def test_a_query_is_ordered_inclusive_and_goes_past_a_page(home):
    for sk in "fdbace":
        home.store.put(item(Key("d#club", sk), b"x" * 390_000), None)
    home.store.put(item(Key("d#club-2", "c")), None)
    assert [found.key.sk for found in home.store.query("d#club", "b", "f")] == list("bcdef")
    assert [found.key.sk for found in home.store.query("d#club", "b", "f", limit=4)] == list("bcde")
    assert home.store.query("d#club", "f", "b") == []


def test_every_write_of_a_fact_reaches_the_feed(home):
    home.store.put(item(), None)
    home.store.delete(KEY)
    assert [record["dynamodb"]["Keys"]["sk"]["S"] for record in home.feed.take()] == ["roster", "roster"]
    assert home.feed.take() == []


def add(name):
    return lambda roster: (roster or Roster()).adding([Player(name=name)], lambda: name)


def test_an_update_starts_again_when_another_writer_got_in_between(home):
    slow, ref = Documents(home.store), layout.roster("club")
    slow.read(ref)
    Documents(home.store).update(ref, add("ann"))
    assert list(slow.update(ref, add("bea")).players) == ["ann", "bea"]


def test_an_update_that_keeps_losing_gives_up_at_its_deadline(home):
    def always_beaten(roster):
        Documents(home.store).update(layout.roster("club"), add(new_revision()))
        return add("slow")(roster)

    with pytest.raises(Unavailable, match="try again"):
        Documents(home.store, deadline=0.1).update(layout.roster("club"), always_beaten)


def test_of_many_puts_at_one_revision_exactly_one_wins(atomic_home):
    def wins(_):
        try:
            atomic_home.store.put(item(), None)
        except Outdated:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(wins, range(32))) == 1
