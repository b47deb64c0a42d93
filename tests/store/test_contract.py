"""What every store must do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from chalicelib.club.roster import Player, Roster
from chalicelib.club.tallies import YearTotals
from chalicelib.core.errors import Unavailable
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Item, Key, Outdated, Write, new_revision
from chalicelib.store.unit_of_work import atomically
from tests.support.timer import StillTimer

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


def put(item, expected=None):
    return Write("put", item.key, expected, item)


def test_a_transaction_is_stored_whole_even_when_it_is_sent_again(backend):
    kept, going, new = (item(Key("f#club", name)) for name in "abc")
    backend.store.transact([put(kept), put(going)])
    writes = [
        Write("check", kept.key, kept.revision),
        Write("check", Key("f#club", "absent"), None),
        Write("delete", going.key, going.revision),
        put(new),
    ]
    for _ in range(2):
        backend.store.transact(writes)
        assert backend.store.query("f#club", "a", "z") == [kept, new]


@pytest.mark.parametrize(
    ("action", "expected"),
    [("put", None), ("put", "old"), ("delete", "old"), ("check", None), ("check", "old")],
)
def test_one_outdated_write_stops_a_whole_transaction(backend, action, expected):
    backend.store.put(stored := item(), None)
    outdated = Write(action, KEY, expected, item() if action == "put" else None)
    with pytest.raises(Outdated):
        backend.store.transact([put(item(Key("f#club", "other"))), outdated])
    assert backend.store.query("f#club", "a", "z") == [stored]


def test_any_number_of_items_is_deleted(backend):
    keys = [Key("d#club", f"{n:03}") for n in range(60)]
    for key in keys[::5]:
        backend.store.put(item(key), None)
    backend.store.delete_many([])
    backend.store.delete_many(keys[1:])
    assert [found.key for found in backend.store.query("d#club", "0", "9")] == keys[:1]


ROSTER = kinds.ROSTER.of(Generation("club"))


def adding(name):
    return lambda unit: unit.stage(
        ROSTER, (unit.read(ROSTER) or Roster()).adding([Player(name=name)], lambda: name)
    )


def test_an_act_runs_again_when_another_writer_got_in_between(backend):
    slow = Documents(backend.store)
    slow.read(ROSTER)
    atomically(Documents(backend.store), adding("ann"))
    atomically(slow, adding("bea"))
    assert list(slow.afresh().read(ROSTER).players) == ["ann", "bea"]


def test_an_act_that_keeps_losing_gives_up_at_its_deadline(backend):
    def always_beaten(unit):
        adding("slow")(unit)
        atomically(Documents(backend.store), adding(new_revision()))

    with pytest.raises(Unavailable, match="try again"):
        atomically(Documents(backend.store, StillTimer()), always_beaten)


def test_a_query_within_an_act_sees_what_it_has_staged(backend):
    def replace_one(unit):
        unit.stage(years.at("2001"), None)
        unit.stage(years.at("2003"), YearTotals())
        return unit.names(years)

    years, docs = kinds.YEAR_TOTALS.all(Generation("club")), Documents(backend.store)
    for year in ("2001", "2002"):
        docs.put(years.at(year), YearTotals(), None)
    assert atomically(docs, replace_one)[0] == docs.afresh().names(years) == ["2002", "2003"]


def test_of_many_transactions_on_one_item_exactly_one_is_stored(atomic_backend):
    def send(number):
        with suppress(Outdated):
            atomic_backend.store.transact([put(item(Key("f#club", f"own-{number}"))), put(item())])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(send, range(32)))
    assert len(atomic_backend.store.query("f#club", "own-", "own-~")) == 1


def test_of_many_puts_at_one_revision_exactly_one_wins(atomic_backend):
    def wins(_):
        try:
            atomic_backend.store.put(item(), None)
        except Outdated:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(wins, range(32))) == 1
