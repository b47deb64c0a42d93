"""Clubs as an earlier release stored them."""

import gzip
import json
import zlib
from pathlib import Path

from chalicelib.service.backups.backup import saved_kinds
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation
from chalicelib.store.protocol import Item, new_revision

FIXTURES = Path(__file__).parents[1] / "store"


def released_backup(number):
    return json.loads(gzip.decompress((FIXTURES / f"format-{number}" / "maple.bunco").read_bytes()))


def released_key(number):
    return json.loads((FIXTURES / f"format-{number}" / "answers.json").read_text())["organiser_key"]


def store_in_format_2(store, backup):
    def put(ref, content):
        store.put(Item(ref.key, new_revision(), 2, zlib.compress(json.dumps(content).encode())), None)

    def put_all(owner, content, evening=""):
        for kind in saved_kinds(owner):
            found = content.get(kind.name)
            for name, each in ((found or {}) if kind.many else {"": found}).items():
                if each:
                    put(kind.all(generation, evening).at(name), each)

    generation = Generation(backup["id"], backup["club"]["epoch"])
    put(kinds.directory().at(generation.club), {"lives": [generation.tag]})
    put(kinds.club(generation.club), backup["club"])
    put_all("generation", backup)
    for evening_id, parts in backup["evenings"].items():
        put(kinds.evening(generation, evening_id), parts["evening"])
        put_all("evening", parts, evening_id)
        for name in parts.keys() & {"paid", "paid_out"}:
            ref = kinds.CARDS.of(generation, evening_id)
            put(ref._replace(key=ref.key._replace(sk=name.replace("_", "-"))), parts[name])
