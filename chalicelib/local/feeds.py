"""Where the pump gets its records: SQLite's feed, or a DynamoDB table's stream."""

import time
from collections.abc import Collection
from typing import Any, Protocol

from chalicelib.core.errors import Unavailable
from chalicelib.store.protocol import Key
from chalicelib.store.sqlite import SqliteStore

BATCH = 1_000
Record = dict[str, Any]


class Feed(Protocol):
    idle_seconds: float  # how often to look when no write of ours wakes the pump

    def take(self) -> list[Record]:
        """The next records, each given once."""

    def done(self, sequence_numbers: Collection[str]) -> None:
        """These need not come again after a restart."""


def stream_record(key: Key, sequence_number: str, event: str = "MODIFY") -> Record:
    """A keys-only record, with every field that Lambda sends and Chalice reads."""
    return {
        "eventID": sequence_number,
        "eventName": event,
        "eventSource": "aws:dynamodb",
        "awsRegion": "local",
        "eventSourceARN": "arn:aws:dynamodb:local:000000000000:table/bunco/stream/local",
        "dynamodb": {
            "ApproximateCreationDateTime": int(time.time()),
            "Keys": {"pk": {"S": key.pk}, "sk": {"S": key.sk}},
            "SequenceNumber": sequence_number,
            "SizeBytes": len(key.pk) + len(key.sk),
            "StreamViewType": "KEYS_ONLY",
        },
    }


class SqliteFeed:
    # Every process recomputes after its own writes; this only covers one that died first.
    idle_seconds = 30.0

    def __init__(self, store: SqliteStore) -> None:
        self._store, self._after = store, 0

    def take(self) -> list[Record]:
        rows = self._store.feed(self._after, BATCH)
        self._after = rows[-1][0] if rows else self._after
        return [stream_record(key, str(number)) for number, key in rows]

    def done(self, sequence_numbers: Collection[str]) -> None:
        self._store.acknowledge([int(number) for number in sequence_numbers])


def _as_on_lambda(record: Record) -> Record:
    change = record["dynamodb"]
    key = Key(change["Keys"]["pk"]["S"], change["Keys"]["sk"]["S"])
    return stream_record(key, change["SequenceNumber"], record["eventName"])


class DynamoFeed:
    """Starts at the oldest record on every start, so it needs no checkpoint. Order does not matter."""

    idle_seconds = 0.5

    def __init__(self, streams: Any, arn: str) -> None:
        self._streams, self._arn = streams, arn
        self._iterators: dict[str, str | None] = {}  # None: the shard is closed and read to its end
        self._listed = float("-inf")

    def take(self) -> list[Record]:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            if time.monotonic() - self._listed > 10:
                self._find_shards()
            pages = {
                shard: self._streams.get_records(ShardIterator=at)
                for shard, at in self._iterators.items()
                if at
            }
        except (BotoCoreError, ClientError) as error:
            # An iterator lasts 15 minutes, which a sleeping laptop outlasts. Begin again.
            self._iterators, self._listed = {}, float("-inf")
            raise Unavailable("The table's stream cannot be read.") from error
        self._iterators |= {shard: page.get("NextShardIterator") for shard, page in pages.items()}
        return [_as_on_lambda(record) for page in pages.values() for record in page["Records"]]

    def done(self, sequence_numbers: Collection[str]) -> None:
        """A stream keeps its records whether or not they were handled."""

    def _find_shards(self) -> None:
        paging: dict[str, str] = {}
        while True:
            about = self._streams.describe_stream(StreamArn=self._arn, **paging)["StreamDescription"]
            for shard in {each["ShardId"] for each in about["Shards"]} - self._iterators.keys():
                start = {"StreamArn": self._arn, "ShardId": shard, "ShardIteratorType": "TRIM_HORIZON"}
                self._iterators[shard] = self._streams.get_shard_iterator(**start)["ShardIterator"]
            if not about.get("LastEvaluatedShardId"):
                break
            paging = {"ExclusiveStartShardId": about["LastEvaluatedShardId"]}
        self._listed = time.monotonic()
