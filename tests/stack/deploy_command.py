"""Runs the installed `bunco deploy`, or the released checkout's deploy command, fitted to ministack.

The package is built for this machine, which runs the functions. On its way to CloudFormation the template
gets the SAM transform, as it would on AWS. Its address and its binary types are spelled as ministack reads
them, and what ministack refuses is left out: the budget, and alarms that do metric math.
"""

import json
import os
import platform
import subprocess
import sys
import urllib.request
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import boto3
from botocore.handlers import BUILTIN_HANDLERS

ARCHITECTURE = {"x86_64": "x86_64", "aarch64": "arm64"}
TRANSFORM = """
import json, sys
from tests.support.sam import transformed
json.dump(transformed(json.load(sys.stdin)), sys.stdout)
"""


def transformed(template):
    """In a process of its own, since this one must import nothing but the checkout that it deploys."""
    here = Path(__file__).parents[2]
    return json.loads(
        subprocess.check_output([os.environ["TESTS_PYTHON"], "-c", TRANSFORM], input=template, cwd=here)
    )


def for_ministack(params, **_):
    address = urlsplit(params["TemplateURL"])
    bucket, name = address.hostname.split(".")[0], address.path.lstrip("/")
    s3 = boto3.client("s3")
    template = transformed(s3.get_object(Bucket=bucket, Key=name)["Body"].read())
    api = template["Resources"]["RestAPI"]["Properties"]
    api["BinaryMediaTypes"] = api["Body"]["x-amazon-apigateway-binary-media-types"]
    for logical_id, resource in list(template["Resources"].items()):
        if resource["Type"] == "AWS::Budgets::Budget" or "Metrics" in resource.get("Properties", {}):
            del template["Resources"][logical_id]
    s3.put_object(Bucket=bucket, Key=f"transformed-{name}", Body=json.dumps(template))
    params["TemplateURL"] = f"{s3.meta.endpoint_url}/{bucket}/transformed-{name}"


def on_ministack(url, timeout):
    """The deployed host name is reached at the emulator's port."""
    address = urlsplit(url)
    host = address.hostname.split(".")[0] + ".execute-api.localhost"
    request = urllib.request.Request(os.environ["AWS_ENDPOINT_URL"] + address.path, headers={"Host": host})
    return urllib.request.urlopen(request, timeout=timeout)


if __name__ == "__main__":
    for action in ("CreateStack", "UpdateStack"):
        BUILTIN_HANDLERS.append((f"provide-client-params.cloudformation.{action}", for_ministack))
    if sys.argv[1] == "deploy":
        from chalicelib.aws import deploy
        from chalicelib.cli.main import bunco as main

        deploy.urlopen = on_ministack
    else:
        from infra.deploy import main

        from infra import deploy
    deploy.package = partial(deploy.package, architecture=ARCHITECTURE[platform.machine()])
    main()
