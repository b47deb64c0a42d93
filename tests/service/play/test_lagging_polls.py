"""Only a repeated poll that asks for it is read cheaply, and what it misses comes with the next."""

import pytest

from chalicelib.store.sqlite import SqliteStore

EVENING = "/evenings/march"
PROGRESS = EVENING + "/games/1/rounds/1/progress"
MAY_LAG = {"Cache-Control": "max-stale=1"}
KNOWN = {"If-None-Match": '"older"'}


@pytest.mark.parametrize(
    ("path", "headers", "exact"),
    [
        (PROGRESS, KNOWN | MAY_LAG, False),
        (PROGRESS, KNOWN, True),
        (PROGRESS, MAY_LAG, True),
        ("/backup", KNOWN | MAY_LAG, True),
    ],
)
def test_every_other_read_is_exact(on_moto, path, headers, exact):
    def note(params, **_):
        if "Item" not in params:  # a download writes its date down
            asked.add(params.get("RequestItems", {}).get("bunco", params)["ConsistentRead"])

    club, store, asked = on_moto.new_club(), on_moto.backend.store, set()
    club.evening()
    on_moto.runtime.lagging_store = store.lagging
    store.client.meta.events.register("provide-client-params", note)
    assert club.get(path, headers=headers).status_code == 200
    assert asked == {exact}


def test_a_result_that_a_poll_missed_comes_with_the_next(laptop, tmp_path):
    club = laptop.new_club()
    club.evening()
    known = {"If-None-Match": club.get(PROGRESS).headers["ETag"]} | MAY_LAG
    behind = SqliteStore(tmp_path / "behind")
    laptop.backend.store._db.backup(behind._db)
    club.record()
    laptop.runtime.lagging_store = lambda: behind
    assert club.get(PROGRESS, headers=known).status_code == 304
    behind.close()
    laptop.runtime.lagging_store = lambda: laptop.backend.store
    assert club.get(PROGRESS, headers=known).json["round"] == 2
