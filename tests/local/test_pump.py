from chalicelib.local import pump
from chalicelib.local.backends import open_folder
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store import kinds
from chalicelib.store.protocol import Item, new_revision
from tests.support.service import Service, ok


def spoil(store, key):
    good = store.get(key)
    store.put(bad := Item(key, new_revision(), 1, b"not a document"), good.revision)
    return lambda: store.put(good, bad.revision)


def test_one_clubs_bad_record_does_not_hold_up_another(service, monkeypatch):
    monkeypatch.setattr(pump, "RETRY_SECONDS", 0)
    broken, sound = service.new_club("broken"), service.new_club("sound")
    for club in (broken, sound):
        club.evening()
        club.record()
    mend = spoil(service.backend.store, kinds.evening(service.context("broken").generation, "march").key)
    assert not service.pump.drain()
    assert ok(sound.get("/standings/2026"))["evenings"] == 1
    mend()
    assert broken.totals()["Ann"] == 1


def test_records_that_were_not_handled_come_again_after_a_restart(laptop):
    club = laptop.new_club()
    club.evening()
    club.record()
    assert laptop.backend.feed.take()
    club.service = restarted = Service(open_folder(laptop.backend.store.path.parent, create=False))
    assert club.totals()["Ann"] == 1
    assert restarted.backend.store.feed(0, 10) == []


def test_rebuild_remakes_lost_and_damaged_documents(service, club):
    club.evening()
    club.record()
    before, store = club.standings()["players"], service.backend.store
    for item in store.query(f"d#{service.context().generation.name}", " ", "~"):
        store.delete(item.key) if "tally" in item.key.sk else spoil(store, item.key)
    rebuild(service.context("maple"))
    assert club.standings()["players"] == club.standings("2026")["players"] == before


def test_a_new_club_does_not_inherit_what_lingers_of_a_deleted_one(service, club):
    club.evening()
    club.record()
    service.settle()
    lingering = service.backend.store.query(f"d#{service.context().generation.name}", " ", "~")
    ok(club.call("DELETE", "?confirm=maple"))
    for item in lingering:
        service.backend.store.put(item, None)
    assert ok(service.new_club().get("/standings/2026"))["players"] == []
