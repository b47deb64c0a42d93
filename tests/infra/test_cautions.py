import json
from datetime import date
from importlib.resources import files

import boto3
import pytest
from botocore.stub import Stubber

from infra.cautions import DEPRECATED_ON, about_concurrency, about_runtime


def test_a_runtime_is_named_from_a_year_before_its_end():
    assert not list(about_runtime("python3.11", date(2026, 6, 29)))
    for today in (date(2026, 6, 30), date(2030, 1, 1)):
        assert "python3.11 runs to 2027-06-30" in next(about_runtime("python3.11", today))


def test_the_runtimes_ends_are_those_that_cfn_lint_knows():
    known = json.loads((files("cfnlint") / "data/AdditionalSpecs/LmbdRuntimeLifecycle.json").read_text())
    for runtime, end in DEPRECATED_ON.items():
        assert known[runtime]["deprecated"] == str(end)


@pytest.mark.parametrize(("limit", "cautions"), [(10, 1), (1000, 0)])
def test_only_a_low_concurrency_quota_is_named(limit, cautions):
    client = boto3.client("lambda")
    with Stubber(client) as stub:
        stub.add_response("get_account_settings", {"AccountLimit": {"ConcurrentExecutions": limit}})
        assert len(list(about_concurrency(client))) == cautions


def test_credentials_that_may_not_ask_for_the_quota_still_deploy():
    client = boto3.client("lambda")
    with Stubber(client) as stub:
        stub.add_client_error("get_account_settings", "AccessDeniedException")
        assert not list(about_concurrency(client))
