"""The deploy steps, as far as moto goes: it can create the table, not the whole stack."""

import json
import re

import boto3
import click
import pytest
from botocore.stub import Stubber
from moto import mock_aws

from chalicelib.club.keys import key_hash
from chalicelib.store.dynamodb import DynamoStore
from infra.deploy import deploy, follow
from tests.support.older import released_backup, store_in_format_2
from tests.support.stack import STACK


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
    quota = (type("Http", (), {"status_code": 200}), {"AccountLimit": {"ConcurrentExecutions": 10}})
    session.events.register("before-call.lambda.GetAccountSettings", lambda **_: quota)
    cloud = session.client("cloudformation")
    deploy(session, "bunco", lambda: built, "ops@example.com", new_operator_key=False)
    printed, warned = capsys.readouterr()
    assert "only 10 Lambda functions at once" in warned
    key = re.search(r"https://api.example/live/start\?key=(\w+)", printed)[1]
    assert "CREATE_COMPLETE" in printed
    assert session.client("dynamodb").list_tables()["TableNames"][0] in printed

    (built / "deployment.zip").write_bytes(b"second")
    deploy(session, "bunco", lambda: built, None, new_operator_key=False)
    assert "key=" not in capsys.readouterr().out
    parameters = {
        p["ParameterKey"]: p["ParameterValue"] for p in cloud.describe_stacks()["Stacks"][0]["Parameters"]
    }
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
    quota = (type("Http", (), {"status_code": 200}), {"AccountLimit": {"ConcurrentExecutions": 1000}})
    session.events.register("before-call.lambda.GetAccountSettings", lambda **_: quota)
    deploy(session, "bunco", lambda: built, None, new_operator_key=False)
    client, backup = session.client("dynamodb"), released_backup(2)
    backup["evenings"]["april"]["rounds"]["01#01"]["tables"] = "damaged"
    store_in_format_2(DynamoStore(client.list_tables()["TableNames"][0], client), backup)
    with pytest.raises(click.ClickException, match="Nothing was deployed: the club maple"):
        deploy(session, "bunco", lambda: pytest.fail("It was packaged."), None, new_operator_key=False)


def test_missing_credentials_get_a_plain_message(built, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    with pytest.raises(click.ClickException, match="No AWS credentials"):
        deploy(boto3.Session(), "bunco", lambda: built, None, new_operator_key=False)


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
        deploy(session, "bunco", lambda: built, None, new_operator_key=False)
