"""The stack's template, and the parts of it that moto can create."""

import json

import boto3

from tests.support.server import ROOT

STACK = json.loads((ROOT / "chalicelib/aws/stack.json").read_text())


def table_from(template, **endpoint):
    cloud = boto3.client("cloudformation", **endpoint)
    part = {
        "Resources": {"Table": template["Resources"]["Table"]},
        "Outputs": {"Name": {"Value": {"Ref": "Table"}}},
    }
    cloud.create_stack(StackName="bunco", TemplateBody=json.dumps(part))
    return cloud.describe_stacks(StackName="bunco")["Stacks"][0]["Outputs"][0]["OutputValue"]


def passes_filter(pk):
    source = STACK["Resources"]["Stream"]["Properties"]["Events"]["StreamDynamodbEventSource"]["Properties"]
    ((rule,),) = [
        json.loads(each["Pattern"])["dynamodb"]["Keys"]["pk"]["S"]
        for each in source["FilterCriteria"]["Filters"]
    ]
    return pk.startswith(rule["prefix"])
