"""The template, held against what the code really does."""

import copy
import json
import re
from collections import defaultdict
from contextlib import contextmanager
from fnmatch import fnmatch
from types import SimpleNamespace

import boto3
import pytest

from chalicelib.service.imports.undo import start_undo
from chalicelib.store import kinds
from chalicelib.store.dynamodb import TABLE_DEFINITION
from chalicelib.store.kinds import KINDS
from chalicelib.workers.redrive import heal
from tests.support.server import ROOT
from tests.support.service import OPERATOR, ok
from tests.support.sheets import CARDS
from tests.support.stack import STACK, passes_filter

# Lambda makes these itself, under the function's role.
BY_LAMBDA = {"logs:CreateLogStream", "logs:PutLogEvents"}
BY_THE_MAPPING = {
    f"dynamodb:{name}" for name in ("DescribeStream", "GetRecords", "GetShardIterator", "ListStreams")
}
LAMBDA_CONTEXT = SimpleNamespace(get_remaining_time_in_millis=lambda: 600_000)
SCHEDULED = dict.fromkeys(
    ["version", "account", "region", "detail", "detail-type", "source", "time", "id", "resources"]
)


def test_the_stacks_table_is_the_one_that_the_tests_use():
    table, tested = copy.deepcopy(STACK["Resources"]["Table"]), copy.deepcopy(TABLE_DEFINITION)
    assert table["Properties"].pop("PointInTimeRecoverySpecification") == {"PointInTimeRecoveryEnabled": True}
    assert tested["StreamSpecification"].pop("StreamEnabled")  # CloudFormation implies it
    assert (table["Properties"], table["DeletionPolicy"], table["UpdateReplacePolicy"]) == (
        tested,
        "RetainExceptOnCreate",
        "Retain",
    )


def test_lambda_gets_the_versions_that_are_tested():
    assert set((ROOT / "requirements.txt").read_text().split()) <= set(
        (ROOT / "requirements-run.txt").read_text().split()
    )


def test_no_route_has_a_shape_that_api_gateway_rejects(laptop):
    parameters = defaultdict(set)
    for path in laptop.application.app.routes.keys() - {"/"}:
        parts = path.split("/")[1:]
        for depth, part in enumerate(parts):
            assert re.fullmatch(r"[\w.-]+|{\w+}", part), path
            parameters[tuple(parts[:depth])].update([part] * part.startswith("{"))
    assert max(map(len, parameters.values())) == 1
    assert len(parameters) + len(laptop.application.app.routes) < 300  # the quota of resources


def busy_club(service):
    club = service.new_club()
    ok(club.put("/seasons/s", {"name": "S", "start": "2026-01-01", "end": "2026-12-31"}), 201)
    club.evening()
    club.record()
    ok(club.post("/imports?new_players=accept", CARDS.encode()))
    return club


def test_the_filter_passes_every_fact_and_no_derived_document(on_moto):
    busy_club(on_moto).standings()
    passes = defaultdict(set)
    for item in on_moto.backend.store.client.scan(TableName="bunco")["Items"]:
        passes[passes_filter(item["pk"]["S"])].add(re.sub("#.+", "#", item["sk"]["S"]))
    facts = {kind.sort_key for kind in KINDS if not kind.derived}
    assert {"club", "evening#", "round#", "cards"} <= passes[True] <= facts
    assert {"tally#", "standings#"} <= passes[False] <= {kind.sort_key for kind in KINDS} - facts


@pytest.fixture
def failures(on_moto, monkeypatch):
    """Puts what Lambda sends to the failure queue there, for the records that are waiting."""
    sqs, streams = boto3.client("sqs"), boto3.client("dynamodbstreams")
    queue = sqs.create_queue(QueueName="failures")["QueueUrl"]
    monkeypatch.setenv("BUNCO_FAILURE_QUEUE", queue)
    arn = streams.list_streams()["Streams"][0]["StreamArn"]
    shard = streams.describe_stream(StreamArn=arn)["StreamDescription"]["Shards"][0]["ShardId"]

    def give_up():
        numbers = [record["dynamodb"]["SequenceNumber"] for record in on_moto.backend.feed.take()]
        batch = {
            "shardId": shard,
            "startSequenceNumber": numbers[0],
            "endSequenceNumber": numbers[-1],
            "streamArn": arn,
        }
        sqs.send_message(
            QueueUrl=queue, MessageBody=json.dumps({"version": "1.0", "DDBStreamBatchInfo": batch})
        )

    def left():
        return sum(
            map(
                int,
                (
                    v
                    for k, v in sqs.get_queue_attributes(QueueUrl=queue, AttributeNames=["All"])[
                        "Attributes"
                    ].items()
                    if k.startswith("Approx")
                ),
            )
        )

    return SimpleNamespace(give_up=give_up, left=left, sqs=sqs, streams=streams, queue=queue)


@contextmanager
def recording(service, calls):
    def note(model, params, **_):
        if model.name == "TransactWriteItems":  # IAM goes by its parts
            for action in params["TransactItems"]:
                calls.update((f"dynamodb:{name}Item", None) for name in action)
        else:
            prefix = model.service_model.signing_name
            calls.add((f"{prefix}:{model.name}", params.get("Item", {}).get("pk", {}).get("S")))

    emitters = (service.backend.store.client.meta.events, boto3.DEFAULT_SESSION.events)
    for emitter in emitters:
        emitter.register("provide-client-params", note)
    yield
    for emitter in emitters:
        emitter.unregister("provide-client-params", note)


def test_each_role_allows_what_its_handler_does_and_no_more(on_moto, failures):
    calls = defaultdict(set)
    with recording(on_moto, calls["APIHandler"]):
        club = busy_club(on_moto)
        ok(club.post("/evenings/march/keys"), 201)
        sheet = b"Date,Name,Wins,Losses,Buncos\n2026-02-14,Zed,3,3,0"
        imported = ok(club.post("/imports", sheet))["id"]
    with recording(on_moto, calls["Stream"]):
        on_moto.settle()
    club.record(round=2)
    start_undo(on_moto.context(), imported)
    failures.give_up()
    with recording(on_moto, calls["Heal"]):
        on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT)
    assert ok(club.get("/imports"))["imports"][0]["state"] == "undone"
    with recording(on_moto, calls["APIHandler"]):
        backup = club.get("/backup").data
        ok(club.call("DELETE", "?confirm=maple"))
        ok(on_moto.call("POST", "/v1/restores", backup, OPERATOR), 201)
    for function, more in [
        ("APIHandler", set()),
        # It deletes only what it has put for a club that was deleted meanwhile.
        ("Stream", {*BY_THE_MAPPING, "sqs:SendMessage", "dynamodb:DeleteItem"}),
        ("Heal", set()),
    ]:
        (policy,) = STACK["Resources"][f"{function}Role"]["Properties"]["Policies"]
        allowed = {
            action: statement
            for statement in policy["PolicyDocument"]["Statement"]
            for action in statement["Action"]
        }
        assert set(allowed) == {action for action, _ in calls[function]} | BY_LAMBDA | more, function
        assert allowed["dynamodb:DeleteItem"] is allowed["dynamodb:PutItem"]
        condition = allowed["dynamodb:PutItem"].get("Condition", {}).get("ForAllValues:StringLike", {})
        (pattern,) = condition.get("dynamodb:LeadingKeys", ["*"])
        assert all(fnmatch(pk, pattern) for _, pk in calls[function] if pk), function


def test_what_reached_the_failure_queue_heals(on_moto, failures):
    club = busy_club(on_moto)
    failures.give_up()
    assert club.totals() == {}
    assert on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT) == {"healed": 1, "failed": 0}
    assert (club.totals()["Ann"], failures.left()) == (1, 0)


def test_records_that_have_left_the_stream_heal_by_a_rebuild(on_moto, failures):
    def trimmed(**_):
        raise failures.streams.exceptions.TrimmedDataAccessException({}, "GetShardIterator")

    club = busy_club(on_moto)
    failures.give_up()
    failures.streams.meta.events.register("before-call.*.GetShardIterator", trimmed)
    assert heal(on_moto.runtime, failures.sqs, failures.streams, failures.queue, lambda: True)["healed"] == 1
    assert club.totals()["Ann"] == 1


def test_what_still_fails_stays_in_the_queue(on_moto, failures):
    busy_club(on_moto)
    failures.give_up()
    good = on_moto.backend.store.get(kinds.club("maple").key)
    on_moto.backend.store.put(good._replace(body=b"damaged"), good.revision)
    assert on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT) == {"healed": 0, "failed": 1}
    assert failures.left() == 1


def test_the_failure_alarm_also_counts_messages_that_a_failed_heal_has_hidden():
    total, *parts = STACK["Resources"]["FailureQueueAlarm"]["Properties"]["Metrics"]
    assert total["Expression"] == " + ".join(part["Id"] for part in parts)
    assert {part["MetricStat"]["Metric"]["MetricName"] for part in parts} == {
        "ApproximateNumberOfMessagesVisible",
        "ApproximateNumberOfMessagesNotVisible",
    }


def test_the_gateways_own_errors_have_a_code():
    body = STACK["Resources"]["RestAPI"]["Properties"]["DefinitionBody"]
    codes = set()
    for answer in body["x-amazon-apigateway-gateway-responses"].values():
        problem = json.loads(answer["responseTemplates"]["application/json"])
        assert problem["status"] == int(answer["statusCode"])
        assert "<h1>" in answer["responseTemplates"]["text/html"]
        assert "gatewayresponse.header.Content-Type" not in answer["responseParameters"]
        codes.add((problem["status"], problem["code"]))
    assert codes == {
        (400, "malformed"),
        (404, "not_found"),
        (413, "too_large"),
        (429, "too_many_requests"),
        (503, "unavailable"),
    }


def test_standings_heal_after_a_stream_that_dropped_their_records_unseen(on_moto, failures):
    on_moto.set_day("2026-03-14")
    on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT)
    club = busy_club(on_moto)
    on_moto.backend.feed.take()
    on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT)
    assert club.totals() == {}
    on_moto.set_day("2026-03-15")
    on_moto.application.heal(SCHEDULED, SimpleNamespace(get_remaining_time_in_millis=lambda: 0))
    on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT)
    assert club.totals()["Ann"] == 1


def test_a_stream_that_keeps_up_costs_no_rebuild(on_moto, failures):
    busy_club(on_moto)
    on_moto.settle()
    standings = kinds.STANDINGS.all(on_moto.context().generation).at("2026")
    before = on_moto.context().docs.revision(standings)
    for day in ("2026-03-14", "2026-03-15", "2026-03-16"):
        on_moto.set_day(day)
        on_moto.application.heal(SCHEDULED, LAMBDA_CONTEXT)
        on_moto.settle()
    assert on_moto.context().docs.revision(standings) == before
