"""The production store: one DynamoDB table."""

import copy
import random
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from chalicelib.core.errors import Unavailable
from chalicelib.store.protocol import Item, Key, Outdated, Write

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

# Short enough that a request can still answer 503 before API Gateway gives up at 29 s.
CLIENT_CONFIG = Config(
    connect_timeout=1,
    read_timeout=3,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=32,
    tcp_keepalive=True,
)
# What `bunco serve --dynamodb` and the tests create. A test holds it equal to chalicelib/aws/stack.json.
TABLE_DEFINITION: dict[str, Any] = {
    "BillingMode": "PAY_PER_REQUEST",
    "AttributeDefinitions": [
        {"AttributeName": "pk", "AttributeType": "S"},
        {"AttributeName": "sk", "AttributeType": "S"},
    ],
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    "StreamSpecification": {"StreamEnabled": True, "StreamViewType": "KEYS_ONLY"},
}
BATCH_READS, BATCH_WRITES = 100, 25
STALLED_BATCHES = 5
# Why a write is turned down when another writer was first, or is in the middle of a transaction.
CLASHES = {
    "ConditionalCheckFailedException",
    "TransactionConflictException",
    "ConditionalCheckFailed",
    "TransactionConflict",
}


class DynamoStore:
    def __init__(self, table: str, client: "DynamoDBClient | None" = None) -> None:
        self.table = table
        self.client = client or boto3.client("dynamodb", config=CLIENT_CONFIG)
        self._exact = True

    def lagging(self) -> "DynamoStore":
        """The same table at half the read units. A read may miss a write of the last second."""
        lagging = copy.copy(self)
        lagging._exact = False
        return lagging

    def create_table(self) -> None:
        self.client.create_table(TableName=self.table, **TABLE_DEFINITION)
        self.client.get_waiter("table_exists").wait(TableName=self.table, WaiterConfig={"Delay": 2})

    def get(self, key: Key) -> Item | None:
        with _plain_errors():
            found = self.client.get_item(TableName=self.table, Key=_key(key), ConsistentRead=self._exact)
        return _item(found["Item"]) if "Item" in found else None

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        def read(batch: list[Any]) -> Any:
            answer: Any = self.client.batch_get_item(
                RequestItems={self.table: {"Keys": batch, "ConsistentRead": self._exact}}
            )
            items.extend(map(_item, answer["Responses"].get(self.table, [])))
            return answer.get("UnprocessedKeys", {}).get(self.table, {}).get("Keys", [])

        items: list[Item] = []
        _in_batches([_key(key) for key in dict.fromkeys(keys)], BATCH_READS, read)
        return {item.key: item for item in items}

    def query(
        self, pk: str, first: str, last: str, limit: int | None = None, backwards: bool = False
    ) -> list[Item]:
        if first > last:
            return []
        request: dict[str, Any] = {
            "TableName": self.table,
            "KeyConditionExpression": "pk = :pk AND sk BETWEEN :first AND :last",
            "ExpressionAttributeValues": {":pk": {"S": pk}, ":first": {"S": first}, ":last": {"S": last}},
            "ConsistentRead": self._exact,
            "ScanIndexForward": not backwards,
        }
        items: list[Item] = []
        while limit is None or len(items) < limit:
            if limit:
                request["Limit"] = limit - len(items)
            with _plain_errors():
                page = self.client.query(**request)
            items += map(_item, page["Items"])
            if "LastEvaluatedKey" not in page:
                break
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]
        return items

    def put(self, item: Item, replaces: str | None) -> None:
        with _plain_errors():
            self.client.put_item(**self._request(Write("put", item.key, replaces, item)))

    def delete(self, key: Key, revision: str | None = None) -> None:
        with _plain_errors():
            self.client.delete_item(**self._request(Write("delete", key, revision)))

    def transact(self, writes: Sequence[Write]) -> None:
        names = {"put": "Put", "delete": "Delete", "check": "ConditionCheck"}
        actions: Any = [{names[write.action]: self._request(write)} for write in writes]
        with _plain_errors():
            self.client.transact_write_items(TransactItems=actions)

    def scrub(self, club_id: str, change: Callable[[Any], Any]) -> None:
        """A table makes no copies of itself."""

    def note_ended_keys(self, club_id: str, ids: Collection[str]) -> None:
        """It has no daily backups for them to come back from."""

    def ended_keys(self, club_id: str) -> set[str]:
        return set()

    def delete_many(self, keys: Sequence[Key]) -> None:
        def delete(batch: list[Any]) -> Any:
            answer = self.client.batch_write_item(RequestItems={self.table: batch})
            return answer.get("UnprocessedItems", {}).get(self.table, [])

        _in_batches([{"DeleteRequest": {"Key": _key(key)}} for key in keys], BATCH_WRITES, delete)

    def _request(self, write: Write) -> dict[str, Any]:
        """A write can commit and lose its reply. boto3 then sends it again, which must not clash with it."""
        request: dict[str, Any] = {"TableName": self.table}
        revisions = [write.expected] if write.expected else []
        if item := write.item:
            fields = {"rev": {"S": item.revision}, "fmt": {"N": str(item.format)}, "body": {"B": item.body}}
            request["Item"] = _key(write.key) | fields
            revisions.append(item.revision)
        else:
            request["Key"] = _key(write.key)
        if write.action == "delete" and not write.expected:
            return request
        values = {f":rev{number}": {"S": revision} for number, revision in enumerate(revisions)}
        allowed = [f"rev = {name}" for name in values]
        if write.action == "delete" or not write.expected:
            allowed.append("attribute_not_exists(pk)")
        request["ConditionExpression"] = " OR ".join(allowed)
        if values:
            request["ExpressionAttributeValues"] = values
        return request


def _in_batches(pending: list[Any], size: int, send: Callable[[list[Any]], list[Any]]) -> None:
    """`send` gives back what DynamoDB left unprocessed."""
    stalled = 0
    while pending:
        batch, pending = pending[:size], pending[size:]
        with _plain_errors():
            unprocessed = send(batch)
        if unprocessed:
            stalled += len(unprocessed) == len(batch)
            if stalled == STALLED_BATCHES:
                raise Unavailable("The database is busy. Please try again.")
            time.sleep(random.uniform(0, 0.025 * 2**stalled))
            pending += unprocessed


def _key(key: Key) -> dict[str, Any]:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}


def _item(raw: Any) -> Item:
    return Item(Key(raw["pk"]["S"], raw["sk"]["S"]), raw["rev"]["S"], int(raw["fmt"]["N"]), raw["body"]["B"])


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        reasons: Any = error.response.get("CancellationReasons", [])
        if code in CLASHES or any(reason.get("Code") in CLASHES for reason in reasons):
            raise Outdated from None
        raise Unavailable(f"The database turned the request down ({code}). Please try again.") from error
    except BotoCoreError as error:
        raise Unavailable(
            f"The database did not answer ({type(error).__name__}). Please try again."
        ) from error
