import json
from datetime import date
from importlib.resources import files

import boto3
import click
import pytest
from botocore.stub import Stubber

from chalicelib.aws.cautions import DEPRECATED_ON, about_concurrency, about_plan, about_runtime, check_runtime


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


@pytest.mark.parametrize(
    ("runtime", "why"), [("python3.15", "preview"), ("python3.11", "ended on 2027-06-30")]
)
def test_a_runtime_without_support_is_refused_with_the_way_on(runtime, why):
    check_runtime("python3.14", date(2027, 7, 1))
    with pytest.raises(click.ClickException, match=f"{why}.*--python 3.14"):
        check_runtime(runtime, date(2027, 7, 1))


@pytest.mark.parametrize(("plan", "cautions"), [("FREE", 1), ("PAID", 0)])
def test_an_account_that_will_close_is_named(plan, cautions):
    client = boto3.client("freetier")
    with Stubber(client) as stub:
        state = {"accountId": "1" * 12, "accountPlanType": plan, "accountPlanStatus": "ACTIVE"}
        stub.add_response("get_account_plan_state", state)
        assert len(list(about_plan(client))) == cautions
