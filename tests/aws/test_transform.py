"""What CloudFormation is given, once SAM has transformed the template."""

import json

import pytest

from chalicelib.aws.package import template
from tests.support.sam import transformed

STACK_NAME = {"Ref": "AWS::StackName"}


@pytest.fixture(scope="module")
def stack(everything):
    return transformed(template())


def properties_of(stack, kind):
    return [each["Properties"] for each in stack["Resources"].values() if each["Type"] == kind]


def test_the_api_has_one_stage_and_it_is_throttled(stack):
    (deployment,) = properties_of(stack, "AWS::ApiGateway::Deployment")
    assert "StageName" not in deployment  # that would make a stage of its own
    (stage,) = properties_of(stack, "AWS::ApiGateway::Stage")
    (settings,) = stage["MethodSettings"]
    assert (stage["StageName"], settings["ResourcePath"], settings["HttpMethod"]) == ("live", "/*", "*")
    assert settings["ThrottlingRateLimit"] == {"Ref": "RequestsPerSecond"}


def test_an_update_cannot_rename_the_api_that_the_alarm_watches(stack):
    (api,) = properties_of(stack, "AWS::ApiGateway::RestApi")
    (watched,) = stack["Resources"]["ServerErrorAlarm"]["Properties"]["Dimensions"]
    assert api["Name"] == api["Body"]["info"]["title"] == watched["Value"] == STACK_NAME


def test_the_template_fits_cloudformation_and_api_gateway(stack):
    assert len(json.dumps(stack)) < 1_000_000
    assert len(stack["Resources"]) <= 500
    (api,) = properties_of(stack, "AWS::ApiGateway::RestApi")
    paths = [path.split("/") for path in api["Body"]["paths"]]
    assert len({tuple(parts[:depth]) for parts in paths for depth in range(1, len(parts) + 1)}) <= 300
    # One permission for each route would outgrow a function's policy, which holds 20 KB.
    assert len(properties_of(stack, "AWS::Lambda::Permission")) == 2
