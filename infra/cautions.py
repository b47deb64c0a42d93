"""What whoever deploys should know about the account and the stack. None of it stops a deployment."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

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


def about_runtime(runtime: str, today: date) -> Iterator[str]:
    end = DEPRECATED_ON.get(runtime)
    if end and end - today <= NOTICE:
        yield (
            f"Lambda's support for {runtime} runs to {end}, and soon after that it refuses updates. "
            "Remove .venv and deploy with a newer Python, such as: make deploy PYTHON=python3.13"
        )


def about_concurrency(lambda_: Any) -> Iterator[str]:
    with suppress(BotoCoreError, ClientError):  # the credentials need not be allowed to ask
        limit = lambda_.get_account_settings().get("AccountLimit", {}).get("ConcurrentExecutions")
        if limit is not None and limit < ENOUGH_CONCURRENCY:
            yield (
                f"This account may run only {limit} Lambda functions at once, so a busy night will meet "
                'errors. In Service Quotas, ask for more of Lambda\'s "Concurrent executions".'
            )
