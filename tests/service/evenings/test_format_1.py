"""An evening that the released version left in the middle of a round."""

import json
import zlib

from chalicelib.club.places import Place
from chalicelib.store import kinds
from chalicelib.store.protocol import new_revision
from tests.support.night import live, play, seating, set_players
from tests.support.service import NAMES, ok, table_path

SINCE = {"stays", "edition", "reseatings", "started", "placed", "given_up", "seating"}


def as_format_1(laptop):
    store, life = laptop.backend.store, laptop.context().life
    refs = [kinds.evening(life, "march"), *(kinds.round_at(life, "march", Place(1, n)) for n in (1, 2))]
    for item in store.get_many([ref.key for ref in refs]).values():
        old = {
            name: value for name, value in json.loads(zlib.decompress(item.body)).items() if name not in SINCE
        }
        body = zlib.compress(json.dumps(old).encode())
        store.put(item._replace(revision=new_revision(), format=1, body=body), item.revision)


def test_it_keeps_its_seats_and_goes_on(club, laptop):
    club.evening(came=NAMES[:8])
    play(club)
    set_players(club, NAMES)
    tables = seating(club, round=2)
    club.record(tables[0], round=2)
    as_format_1(laptop)
    assert (live(club)["still_out"], live(club)["missing"], seating(club, round=2)) == ([2, 3], [], tables)
    ok(club.put(table_path(), club.result(a=1, b=21), etag="*"))
    set_players(club, [*NAMES, "Meg"])
    assert seating(club, round=2) == tables
    for table in (2, 3):
        club.record(tables[table - 1], round=2, table=table)
    assert len(seating(club, round=3)) == 4
