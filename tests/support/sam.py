"""The template as CloudFormation sees it after the SAM transform, worked out offline."""

import copy
import json
import os
import subprocess

from tests.support.aws import OFFLINE
from tests.support.server import ROOT

PYTHON = ROOT / ".venv-sam" / "bin" / "python"
TRANSFORM = """
import json, sys
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
json.dump(Translator({}, Parser()).translate(json.load(sys.stdin), {}), sys.stdout)
"""


def transformed(template):
    """Code that has not been uploaded gets a stand-in address, since SAM takes only S3's."""
    assert PYTHON.exists(), "The SAM transform is not installed: make .venv-sam/ok"
    template = copy.deepcopy(template)
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        if "CodeUri" in properties and not properties["CodeUri"].startswith("s3://"):
            properties["CodeUri"] = "s3://bunco-deploy/deployment.zip"
    done = subprocess.run(
        [PYTHON, "-c", TRANSFORM],
        input=json.dumps(template),
        env=os.environ | OFFLINE,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
