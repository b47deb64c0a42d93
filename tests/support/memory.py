"""A store in a dict, which lets a test step in before every operation."""

from chalicelib.store.kinds import change_of
from chalicelib.store.protocol import MAX_WRITES, Outdated, Write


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
        self.transact([Write("put", item.key, replaces, item)])

    def delete(self, key, revision=None):
        self.transact([Write("delete", key, revision)])

    def scrub(self, club_id, change):
        pass

    def note_ended_keys(self, club_id, ids):
        pass

    def ended_keys(self, club_id):
        return set()

    def delete_many(self, keys):
        for key in keys:
            self.delete(key)

    def transact(self, writes):
        self.pause()
        assert len(writes) <= MAX_WRITES
        for write in writes:
            stored = self.items.get(write.key)
            if not write.may_follow(stored and stored.revision):
                raise Outdated
        for write in writes:
            is_new = write.key not in self.items and write.action == "put"
            if write.action == "put":
                self.items[write.key] = write.item
            elif write.action == "delete":
                self.items.pop(write.key, None)
            if write.action != "check":
                self.changes += filter(None, [change_of(write.key, is_new)])
