"""Faults injected where botocore sends, so that its own retries run as they do in production."""

import json
from types import SimpleNamespace

import pytest
from botocore.awsrequest import AWSResponse
from botocore.exceptions import ReadTimeoutError

from tests.support.service import NAMES, OPERATOR, ok, refused, table_path


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)


def reply(status, body):
    return AWSResponse("", status, {}, SimpleNamespace(stream=lambda: [json.dumps(body).encode()]))


def inject(service, operation, fault, times):
    """`fault(send, request)` stands in for the next HTTP exchanges of one operation."""
    endpoint, left = service.backend.store.client._endpoint, [times]
    real = endpoint._do_get_response

    def exchange(request, model, context):
        if model.name != operation or not left[0]:
            return real(request, model, context)
        left[0] -= 1
        return fault(lambda: real(request, model, context), json.loads(request.body))

    endpoint._do_get_response = exchange
    return left


def answered(status, parsed):
    return (reply(status, {}), parsed | {"ResponseMetadata": {"HTTPStatusCode": status}}), None


def throttled(_send, _request):
    return answered(400, {"Error": {"Code": "ProvisionedThroughputExceededException"}})


def reply_lost(send, _request):
    send()
    return None, ReadTimeoutError(endpoint_url="")


def unprocessed(_send, request):
    return answered(200, {"Responses": {}, "UnprocessedKeys": request["RequestItems"]})


@pytest.fixture
def club(on_moto):
    club = on_moto.new_club()
    club.evening(came=NAMES)
    return club


FAULTS = [
    ("PutItem", throttled),
    ("BatchGetItem", throttled),
    ("PutItem", reply_lost),
    ("BatchGetItem", unprocessed),
]


@pytest.mark.parametrize(("operation", "fault"), FAULTS)
def test_a_passing_fault_is_ridden_out(on_moto, club, operation, fault):
    left = inject(on_moto, operation, fault, times=2)
    assert club.record().json["version"] == 1
    assert (left, club.totals()["Ann"]) == ([0], 1)


@pytest.mark.parametrize(("operation", "fault"), FAULTS)
def test_a_lasting_fault_is_a_503_and_the_retry_is_stored_once(on_moto, club, operation, fault):
    left = inject(on_moto, operation, fault, times=1000)
    answer = club.put(table_path(), club.result())
    refused(answer, 503, "try again")
    assert answer.headers["Retry-After"]
    left[0] = 0
    assert club.put(table_path(), club.result()).json["version"] == 1
    assert club.totals()["Ann"] == 1


def test_a_new_clubs_only_key_survives_a_lost_reply(on_moto):
    def second_put_loses_its_reply(send, request):
        return reply_lost(send, request) if left == [0] else send()

    left = inject(on_moto, "PutItem", second_put_loses_its_reply, times=2)
    created = ok(
        on_moto.call("POST", "/v1/clubs", {"id": "new", "name": "New", "timezone": "UTC"}, OPERATOR), 201
    )
    ok(on_moto.call("GET", "/v1/clubs/new", key=created["organiser_key"]))


def test_a_lost_reply_does_not_undo_a_write_that_came_in_between(on_moto, club):
    def overtaken(send, request):
        outcome = reply_lost(send, request)
        club.record("Eve Fay Gwen Hope", table=2)
        return outcome

    inject(on_moto, "PutItem", overtaken, times=1)
    assert ok(club.put(table_path(), club.result()))["version"] == 1
    assert sum(club.totals().values()) == 4


def test_short_and_empty_query_pages_are_followed(on_moto, club):
    def one_item_a_page(params, **_):
        params["Limit"] = 1

    def every_other_page_empty(send, request):
        if left[0] % 2 and "ExclusiveStartKey" in request:
            return answered(200, {"Items": [], "LastEvaluatedKey": request["ExclusiveStartKey"]})
        return send()

    on_moto.backend.store.client.meta.events.register("provide-client-params.dynamodb.Query", one_item_a_page)
    left = inject(on_moto, "Query", every_other_page_empty, times=1000)
    for round in range(1, 7):
        club.record(round=round)
    assert club.totals()["Ann"] == 6


def test_a_throttled_stream_handler_reports_its_records(on_moto, club):
    on_moto.settle()
    club.record()
    records = [r for r in on_moto.backend.feed.take() if r["dynamodb"]["Keys"]["pk"]["S"].startswith("f#")]
    inject(on_moto, "Query", throttled, times=3)
    failure = {"itemIdentifier": records[0]["dynamodb"]["SequenceNumber"]}
    assert on_moto.application.stream({"Records": records}, None) == {"batchItemFailures": [failure]}
    assert on_moto.application.stream({"Records": records}, None) == {"batchItemFailures": []}
    assert club.totals()["Ann"] == 1
