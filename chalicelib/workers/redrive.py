"""Finish the jobs that their clients have left, and recompute what the stream gave up on.

The failure queue holds no records, only where in the stream they were. They are read from there again.
"""

import json
import os
from collections.abc import Callable, Iterator
from typing import Any

from chalicelib import logs
from chalicelib.runtime import Runtime
from chalicelib.service import jobs
from chalicelib.service.context import NOBODY
from chalicelib.workers import pulse
from chalicelib.workers.stream import Record, handle_records

EMPTY_PAGES = 20


class Expired(Exception):
    """The stream keeps a record for a day, and these are gone."""


def heal_from_environment(runtime: Runtime, has_time: Callable[[], bool]) -> dict[str, int]:
    import boto3

    finish_jobs(runtime, has_time)
    queue = os.environ["BUNCO_FAILURE_QUEUE"]
    return heal(runtime, boto3.client("sqs"), boto3.client("dynamodbstreams"), queue, has_time)


def finish_jobs(runtime: Runtime, has_time: Callable[[], bool] = lambda: True) -> None:
    for error in jobs.finish_all(runtime.context("", NOBODY), has_time):
        logs.failure("job", error)


def heal(
    runtime: Runtime, sqs: Any, streams: Any, queue: str, has_time: Callable[[], bool]
) -> dict[str, int]:
    """A message is deleted only once its standings are right, or noted for a rebuild; otherwise it comes
    back.
    """
    healed = failed = 0
    for message in _messages(sqs, queue, has_time):
        try:
            records = _records(streams, json.loads(message["Body"])["DDBStreamBatchInfo"])
            done = not handle_records(runtime, records)["batchItemFailures"]
        except Expired:
            pulse.rebuild_all_later(runtime.context("", NOBODY))
            done = True
        except Exception as error:
            logs.failure("heal", error, message=message["MessageId"])
            done = False
        if done:
            sqs.delete_message(QueueUrl=queue, ReceiptHandle=message["ReceiptHandle"])
            healed += 1
        else:
            failed += 1
    pulse.keep_up(runtime.context("", NOBODY), has_time)
    logs.info("heal", healed=healed, failed=failed)
    return {"healed": healed, "failed": failed}


def _messages(sqs: Any, queue: str, has_time: Callable[[], bool]) -> Iterator[Any]:
    while has_time():
        # Without a wait, SQS asks only some of its servers and can miss a lone message.
        messages = sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10, WaitTimeSeconds=1).get(
            "Messages"
        )
        if not messages:
            return
        yield from messages


def _records(streams: Any, batch: dict[str, str]) -> list[Record]:
    last, records, empty = int(batch["endSequenceNumber"]), list[Record](), 0
    try:
        iterator = streams.get_shard_iterator(
            StreamArn=batch["streamArn"],
            ShardId=batch["shardId"],
            ShardIteratorType="AT_SEQUENCE_NUMBER",
            SequenceNumber=batch["startSequenceNumber"],
        )["ShardIterator"]
        while iterator and empty < EMPTY_PAGES:
            page = streams.get_records(ShardIterator=iterator)
            records += page["Records"]
            if records and int(records[-1]["dynamodb"]["SequenceNumber"]) >= last:
                return [record for record in records if int(record["dynamodb"]["SequenceNumber"]) <= last]
            if not page["Records"]:
                empty += 1
            iterator = page.get("NextShardIterator")
    except (streams.exceptions.TrimmedDataAccessException, streams.exceptions.ResourceNotFoundException):
        pass
    raise Expired
