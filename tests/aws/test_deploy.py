"""The deploy steps, as far as moto goes: it can create the table, not the whole stack."""

import copy
import io
import json
import re
from types import SimpleNamespace

import boto3
import click
import pytest
from botocore.stub import Stubber
from moto import mock_aws

from chalicelib.aws import deploy as deploying
from chalicelib.aws.deploy import check_live, follow
from chalicelib.club.keys import key_hash
from chalicelib.store.dynamodb import DynamoStore
from tests.support.older import released_backup, store_in_format_2
from tests.support.server import serving
from tests.support.stack import STACK


def deploy(session, build, **wishes):
    """moto knows neither the account's quota nor its plan."""
    for call, answer in [
        ("lambda.GetAccountSettings", {"AccountLimit": {"ConcurrentExecutions": 10}}),
        ("freetier.GetAccountPlanState", {"accountPlanType": "FREE"}),
    ]:
        reply = (SimpleNamespace(status_code=200), answer)
        session.events.register(f"before-call.{call}", lambda reply=reply, **_: reply)
    return deploying.deploy(session, deploying.Wishes(**wishes), build, lambda table: None)


def parameters_of(session):
    (stack,) = session.client("cloudformation").describe_stacks()["Stacks"]
    return {each["ParameterKey"]: each["ParameterValue"] for each in stack["Parameters"]}


@pytest.fixture
def built(tmp_path):
    outputs = {
        "EndpointURL": {"Value": "https://api.example/live/"},
        "TableName": STACK["Outputs"]["TableName"],
    }
    code = {"Type": "AWS::Serverless::Function", "Properties": {"CodeUri": "./deployment.zip"}}
    resources = {"Table": STACK["Resources"]["Table"], "APIHandler": code}
    parameters = {name: about | {"NoEcho": False} for name, about in STACK["Parameters"].items()}
    (tmp_path / "sam.json").write_text(
        json.dumps({"Parameters": parameters, "Resources": resources, "Outputs": outputs})
    )
    (tmp_path / "deployment.zip").write_bytes(b"first")
    return tmp_path


@pytest.mark.filterwarnings("ignore:Tried to parse")
@pytest.mark.parametrize("region", ["us-east-1", "eu-west-1"])
@mock_aws
def test_it_creates_then_updates_and_keeps_the_operator_key(built, capsys, region):
    session = boto3.Session(region_name=region)

    cloud = session.client("cloudformation")
    deploy(session, lambda: built, email="ops@example.com")
    printed, warned = capsys.readouterr()
    assert "only 10 Lambda functions at once" in warned
    assert "Free plan" in warned
    key = re.search(r"https://api.example/live/start\?key=(\w+)", printed)[1]
    assert "CREATE_COMPLETE" in printed
    assert session.client("dynamodb").list_tables()["TableNames"][0] in printed

    (built / "deployment.zip").write_bytes(b"second")
    deploy(session, lambda: built)
    assert "key=" not in capsys.readouterr().out
    parameters = parameters_of(session)
    assert (parameters["OperatorKeyHash"], parameters["AlarmEmail"]) == (key_hash(key), "ops@example.com")
    uri = cloud.get_template(StackName="bunco")["TemplateBody"]["Resources"]["APIHandler"]["Properties"][
        "CodeUri"
    ]
    bucket, name = uri.removeprefix("s3://").split("/")
    assert session.client("s3").get_object(Bucket=bucket, Key=name)["Body"].read() == b"second"


@pytest.mark.filterwarnings("ignore:Tried to parse")
@mock_aws
def test_a_club_that_cannot_be_upgraded_stops_the_deployment(built):
    session = boto3.Session(region_name="us-east-1")

    deploy(session, lambda: built, email="ops@example.com")
    client, backup = session.client("dynamodb"), released_backup(2)
    backup["evenings"]["april"]["rounds"]["01#01"]["tables"] = "damaged"
    store_in_format_2(DynamoStore(client.list_tables()["TableNames"][0], client), backup)
    with pytest.raises(click.ClickException, match="Nothing was deployed: the club maple"):
        deploy(session, lambda: pytest.fail("It was packaged."))


def test_missing_credentials_get_a_plain_message(built, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    with pytest.raises(click.ClickException, match="No AWS credentials"):
        deploy(boto3.Session(), lambda: built)


def described(status):
    return {"Stacks": [{"StackName": "bunco", "CreationTime": "2026-01-01", "StackStatus": status}]}


def test_a_failed_deployment_names_its_first_cause():
    cloud, shared = (
        boto3.client("cloudformation"),
        {"StackId": "s", "StackName": "bunco", "Timestamp": "2026-01-01"},
    )
    newest_first = [
        shared
        | {
            "EventId": name,
            "LogicalResourceId": name,
            "ResourceStatus": "CREATE_FAILED",
            "ResourceStatusReason": why,
        }
        for name, why in [("Heal", "Cancelled"), ("StreamRole", "Access denied")]
    ]
    with Stubber(cloud) as stub:
        stub.add_response("describe_stacks", described("ROLLBACK_COMPLETE"))
        stub.add_response("describe_stack_events", {"StackEvents": newest_first})
        with pytest.raises(click.ClickException, match="first cause was StreamRole: Access denied"):
            follow(cloud, "bunco", set())


@mock_aws
def test_a_rolled_back_stack_gets_a_plain_message(built):
    session = boto3.Session()
    reply = (type("Http", (), {"status_code": 200}), described("ROLLBACK_COMPLETE"))
    session.events.register("before-call.cloudformation.DescribeStacks", lambda **_: reply)
    with pytest.raises(click.ClickException, match="Remove it, then deploy again"):
        deploy(session, lambda: built)


@pytest.mark.filterwarnings("ignore:Tried to parse")
@mock_aws
def test_it_asks_for_an_email_and_lowers_a_throttle_that_nobody_chose(built, monkeypatch):
    session, template = boto3.Session(), json.loads((built / "sam.json").read_text())
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    with pytest.raises(click.ClickException, match="--email"):
        deploy(session, lambda: built)
    earlier = copy.deepcopy(template)
    earlier["Parameters"]["RequestsPerSecond"]["Default"] = 100
    earlier["Parameters"]["RequestBurst"]["Default"] = 300
    (built / "sam.json").write_text(json.dumps(earlier))
    deploy(session, lambda: built, email="")
    (built / "sam.json").write_text(json.dumps(template))
    monkeypatch.setattr("sys.stdin", io.StringIO("ops@example.com\n"))
    deploy(session, lambda: built, budget=9)
    now = parameters_of(session)
    assert (now["AlarmEmail"], now["MonthlyBudget"], now["RequestsPerSecond"]) == (
        "ops@example.com",
        "9",
        "20",
    )


def test_the_last_check_tells_the_service_from_anything_else(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(deploying, "POLL_SECONDS", 0)
    with serving("--data", tmp_path) as server:
        check_live(server.url)
    assert "it answers" in capsys.readouterr().out
    with pytest.raises(click.ClickException, match="does not answer"):
        check_live(server.url)
