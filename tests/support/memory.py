"""A store in a dict, which lets a test step in before every operation."""

from chalicelib.store.kinds import change_of
from chalicelib.store.protocol import Outdated


class MemoryStore:
    def __init__(self, pause=lambda: None):
        self.items, self.changes, self.pause = {}, [], pause

    def get(self, key):
        self.pause()
        return self.items.get(key)

    # Item by item: in DynamoDB, neither a batch nor a query is a snapshot.
    def get_many(self, keys):
        return {key: item for key in keys if (item := self.get(key))}

    def query(self, pk, first, last, limit=None, backwards=False):
        self.pause()
        keys = sorted(key for key in self.items if key.pk == pk and first <= key.sk <= last)
        if backwards:
            keys.reverse()
        return list(self.get_many(keys[:limit]).values())

    def put(self, item, replaces):
        stored = self.get(item.key)
        if (stored and stored.revision) not in (replaces, item.revision):
            raise Outdated
        self.items[item.key] = item
        self.changes += filter(None, [change_of(item.key, is_new=stored is None)])

    def delete(self, key, revision=None):
        stored = self.get(key)
        if stored and revision not in (None, stored.revision):
            raise Outdated
        self.items.pop(key, None)
        self.changes += filter(None, [change_of(key)])
