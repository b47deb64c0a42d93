"""The production store: one DynamoDB table, plain conditional puts, no transactions."""

import copy
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from chalicelib.core.errors import Unavailable
from chalicelib.store.protocol import Item, Key, Outdated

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
# What `bunco serve --dynamodb` and the tests create. A test holds it equal to infra/stack.json.
TABLE_DEFINITION: dict[str, Any] = {
    "BillingMode": "PAY_PER_REQUEST",
    "AttributeDefinitions": [
        {"AttributeName": "pk", "AttributeType": "S"},
        {"AttributeName": "sk", "AttributeType": "S"},
    ],
    "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    "StreamSpecification": {"StreamEnabled": True, "StreamViewType": "KEYS_ONLY"},
}
BATCH_KEYS = 100
STALLED_BATCHES = 5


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
        pending: list[Any] = [_key(key) for key in dict.fromkeys(keys)]
        items: list[Item] = []
        stalled = 0
        while pending:
            batch, pending = pending[:BATCH_KEYS], pending[BATCH_KEYS:]
            with _plain_errors():
                answer: Any = self.client.batch_get_item(
                    RequestItems={self.table: {"Keys": batch, "ConsistentRead": self._exact}}
                )
            items += map(_item, answer["Responses"].get(self.table, []))
            if unprocessed := answer.get("UnprocessedKeys", {}).get(self.table, {}).get("Keys"):
                stalled += len(unprocessed) == len(batch)
                if stalled == STALLED_BATCHES:
                    raise Unavailable("The database is busy. Please try again.")
                time.sleep(random.uniform(0, 0.025 * 2**stalled))
                pending += unprocessed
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
        # A put can commit and lose its reply. boto3 then sends it again, and must not conflict with itself.
        revisions = {":mine": {"S": item.revision}} | ({":old": {"S": replaces}} if replaces else {})
        condition = "rev = :mine OR " + ("rev = :old" if replaces else "attribute_not_exists(pk)")
        fields: Any = {"rev": {"S": item.revision}, "fmt": {"N": str(item.format)}, "body": {"B": item.body}}
        with _plain_errors():
            self.client.put_item(
                TableName=self.table,
                Item=_key(item.key) | fields,
                ConditionExpression=condition,
                ExpressionAttributeValues=revisions,
            )

    def delete(self, key: Key, revision: str | None = None) -> None:
        request: dict[str, Any] = {"TableName": self.table, "Key": _key(key)}
        if revision is not None:
            request["ConditionExpression"] = "attribute_not_exists(pk) OR rev = :old"
            request["ExpressionAttributeValues"] = {":old": {"S": revision}}
        with _plain_errors():
            self.client.delete_item(**request)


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
        if code == "ConditionalCheckFailedException":
            raise Outdated from None
        raise Unavailable(f"The database turned the request down ({code}). Please try again.") from error
    except BotoCoreError as error:
        raise Unavailable(
            f"The database did not answer ({type(error).__name__}). Please try again."
        ) from error
