"""Open the place where the data is kept: a folder, or a DynamoDB table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from chalicelib.core.errors import NotFound, Unavailable
from chalicelib.local.feeds import DynamoFeed, Feed, SqliteFeed
from chalicelib.store.protocol import Store
from chalicelib.store.sqlite import SqliteStore

FILE_NAME = "bunco.sqlite3"


@dataclass(frozen=True)
class Backend:
    store: Store
    feed: Feed
    description: str
    reopen: Callable[[], "Backend"]  # in another process
    folder: Path | None = None
    prepare_to_write: Callable[[], None] = lambda: None
    close: Callable[[], None] = lambda: None


def open_folder(folder: Path, create: bool, tell: Callable[[str], None] = lambda _: None) -> Backend:
    if not create and not (folder / FILE_NAME).exists():
        raise NotFound(
            f"There is no Bunco data in {folder}. Name the folder with --data, or run bunco serve."
        )
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    store = SqliteStore(folder / FILE_NAME, tell)
    # The folder, since the latest results may be in a second file beside the first.
    return Backend(
        store,
        SqliteFeed(store),
        f"the folder {folder.resolve()}",
        partial(open_folder, folder, create=False),
        folder,
        store.prepare_to_write,
        store.close,
    )


def open_table(table: str, create: bool) -> Backend:
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    from chalicelib.store.dynamodb import CLIENT_CONFIG, TABLE_DEFINITION, DynamoStore

    try:
        store = DynamoStore(table)
        try:
            store.client.describe_table(TableName=table)
        except store.client.exceptions.ResourceNotFoundException:
            if not create:
                raise NotFound(
                    f"There is no table called {table} in {store.client.meta.region_name}."
                ) from None
            store.create_table()
        about = store.client.describe_table(TableName=table)["Table"]
        streams = boto3.client("dynamodbstreams", config=CLIENT_CONFIG)
    except (BotoCoreError, ClientError) as error:
        raise Unavailable(
            f"DynamoDB cannot be reached. Check the AWS region and credentials. {error}"
        ) from error
    if about["KeySchema"] != TABLE_DEFINITION["KeySchema"]:
        raise Unavailable(f"The table {table} has other keys than pk and sk. Name a new table.")
    arn = about["LatestStreamArn"] if about.get("StreamSpecification", {}).get("StreamEnabled") else None
    # A table restored to a point in time has no stream, and can still be backed up.
    if create and not arn:
        raise Unavailable(
            f"The table {table} has no stream. Turn on a keys-only stream, or name a new table."
        )
    return Backend(
        store,
        DynamoFeed(streams, arn or ""),
        f"the DynamoDB table {table}",
        partial(open_table, table, create=False),
    )
