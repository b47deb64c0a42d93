"""What whoever deploys should know about the account and the stack."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import click
from botocore.exceptions import BotoCoreError, ClientError

# The stack's default burst, as runs of a third of a second: a cold start, or a slow page.
ENOUGH_CONCURRENCY = 100
NOTICE = timedelta(days=365)
# A test holds these against cfn-lint's data.
DEPRECATED_ON = {
    "python3.11": date(2027, 6, 30),
    "python3.12": date(2028, 10, 31),
    "python3.13": date(2029, 6, 30),
    "python3.14": date(2029, 6, 30),
}


RUNTIME = f"python{sys.version_info.major}.{sys.version_info.minor}"  # Chalice packages for this one
_ANOTHER = 'In the project\'s folder, install it on another Python: uv tool install --python 3.14 ".[aws]"'


def check_runtime(runtime: str, today: date) -> None:
    if runtime not in DEPRECATED_ON:
        raise click.ClickException(
            f"This runs on {runtime}, which Lambda offers at most as a preview, without support. {_ANOTHER}"
        )
    if today >= DEPRECATED_ON[runtime]:
        raise click.ClickException(
            f"Lambda's support for {runtime} ended on {DEPRECATED_ON[runtime]}. {_ANOTHER}"
        )


def about_runtime(runtime: str, today: date) -> Iterator[str]:
    end = DEPRECATED_ON.get(runtime)
    if end and end - today <= NOTICE:
        yield (
            f"Lambda's support for {runtime} runs to {end}, and soon "
            f"after that it refuses updates. {_ANOTHER}"
        )


def about_plan(free_tier: Any) -> Iterator[str]:
    with suppress(BotoCoreError, ClientError):
        if free_tier.get_account_plan_state().get("accountPlanType") == "FREE":
            yield (
                "This account is on the Free plan. AWS closes it, and the clubs with it, after six months or "
                "when its credits are spent. Change to the Paid plan in the Billing console."
            )


def about_concurrency(lambda_: Any) -> Iterator[str]:
    with suppress(BotoCoreError, ClientError):  # the credentials need not be allowed to ask
        limit = lambda_.get_account_settings().get("AccountLimit", {}).get("ConcurrentExecutions")
        if limit is not None and limit < ENOUGH_CONCURRENCY:
            yield (
                f"This account may run only {limit} Lambda functions at once, so a busy night will meet "
                'errors. In Service Quotas, ask for more of Lambda\'s "Concurrent executions".'
            )
