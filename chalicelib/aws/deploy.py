"""Package, upload, create or update the stack, say where it is, and check that it answers."""

import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

import boto3
import click
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from chalicelib.aws import cautions
from chalicelib.aws.package import package
from chalicelib.club.keys import key_hash
from chalicelib.core.errors import Unavailable
from chalicelib.service.access.keys import new_key
from chalicelib.service.backups.restore import check_upgradable
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE, Context
from chalicelib.store.documents import Documents
from chalicelib.store.dynamodb import CLIENT_CONFIG, DynamoStore
from chalicelib.store.formats import Damaged

CAPABILITIES = ["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"]
POLL_SECONDS = 5
MIN_KEY_LENGTH = 32
LIVE_TRIES = 12
# Nobody chose these, and they would let a month cost five times as much.
EARLIER_DEFAULTS = {"RequestsPerSecond": "100", "RequestBurst": "300"}


@dataclass(frozen=True)
class Wishes:
    """What is None keeps its value, or gets the stack's default."""

    stack: str = "bunco"
    email: str | None = None
    budget: int | None = None
    requests_per_second: int | None = None
    new_operator_key: bool = False


def run(wishes: Wishes, upgrade_clubs: Callable[[Context], object]) -> None:
    try:
        session = boto3.Session()
    except BotoCoreError as error:
        raise click.ClickException(str(error)) from None
    with tempfile.TemporaryDirectory() as scratch:
        url = deploy(session, wishes, lambda: _built(Path(scratch)), upgrade_clubs)
    check_live(url)


def deploy(
    session: Any, wishes: Wishes, build: Callable[[], Path], upgrade_clubs: Callable[[Context], object]
) -> str:
    """Gives the address."""
    stack = wishes.stack
    if not session.region_name:
        raise click.ClickException("No AWS region is set. Run aws configure, or set AWS_DEFAULT_REGION.")
    try:
        account = session.client("sts").get_caller_identity()["Account"]
        cloud = session.client("cloudformation")
        before = _ready_stack(cloud, stack)
        if before:
            _check_clubs(_table_of(session, before))
        key = _operator_key(needed=before is None or wishes.new_operator_key)
        given = _given(wishes, key, before)
        click.echo(f"Deploying {stack} to account {account} in {session.region_name}.")
        template = _upload(session, account, build())
        outputs = _apply(cloud, stack, template, _parameters(given, before), before)
    except NoCredentialsError:
        raise click.ClickException(
            "No AWS credentials were found. Run aws configure, or set AWS_PROFILE."
        ) from None
    except (BotoCoreError, ClientError) as error:
        raise click.ClickException(f"AWS did not go along with that. {error}") from None
    if before:
        _upgrade_clubs(_table_of(session, before), upgrade_clubs)
    _warn(session)
    url = outputs["EndpointURL"].rstrip("/")
    click.echo(f"\nBunco is at {url}\nFor the bunco commands: --dynamodb {outputs['TableName']}")
    if key and key != os.environ.get("BUNCO_OPERATOR_KEY", "").strip():
        click.echo(f"Create a club here. Keep the link: it is shown this once.\n{url}/start?key={key}")
    else:
        click.echo(f"Your own page is {url}/site, with the operator key. Lost it? Add --new-operator-key.")
    return url


def check_live(url: str) -> None:
    """Looking for a club takes the gateway, the function and the table. Only the service tells the time."""
    for _ in range(LIVE_TRIES):
        try:
            urlopen(f"{url}/v1/clubs/{new_key()}", timeout=30).close()
        except HTTPError as answer:
            if answer.code == HTTPStatus.NOT_FOUND and answer.headers["X-Server-Time"]:
                click.echo("\nChecked: it answers at that address, and reads its table.")
                return
        except OSError:
            pass
        time.sleep(POLL_SECONDS)
    raise click.ClickException(
        f"The stack is deployed, but {url} does not answer as it should. See the API function's log."
    )


def _given(wishes: Wishes, key: str | None, before: Any) -> dict[str, str | None]:
    email, rate = wishes.email, wishes.requests_per_second
    if email is None and not _values_of(before).get("AlarmEmail"):
        email = _ask_for_email()
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise click.ClickException(f"{email} is not an email address. Nothing was deployed.")
    numbers = {"MonthlyBudget": wishes.budget, "RequestsPerSecond": rate, "RequestBurst": rate and 5 * rate}
    given = {name: str(number) for name, number in numbers.items() if number}
    return {"OperatorKeyHash": key and key_hash(key), "AlarmEmail": email, **given}


def _ask_for_email() -> str:
    try:
        return str(click.prompt("Your email, for alarms about the bill and the service")).strip()
    except click.Abort:
        raise click.ClickException("Nothing was deployed. Give an address for alarms with --email.") from None


def _values_of(stack: Any) -> dict[str, str]:
    values = {each["ParameterKey"]: each["ParameterValue"] for each in stack["Parameters"]} if stack else {}
    if EARLIER_DEFAULTS.items() <= values.items():
        return {name: value for name, value in values.items() if name not in EARLIER_DEFAULTS}
    return values


def _table_of(session: Any, stack: Any) -> Context:
    (table,) = [each["OutputValue"] for each in stack["Outputs"] if each["OutputKey"] == "TableName"]
    store = DynamoStore(table, session.client("dynamodb", config=CLIENT_CONFIG))
    return outside_clubs(Documents(store), COMMAND_LINE)


def _check_clubs(table: Context) -> None:
    """Before the code is replaced, since the earlier version may still serve most of a damaged club."""
    with suppress(Unavailable):  # `_upgrade_clubs` will say so
        for club_id in club_ids(table.docs):
            try:
                club = table.afresh().in_club(club_id)
                if club.read(club.club_ref) and club.club.state == "outdated":
                    check_upgradable(club)
            except Damaged as error:
                raise click.ClickException(
                    f"Nothing was deployed: the club {club_id} cannot be upgraded, since {error} is damaged. "
                    "With the earlier version, delete the club and restore a backup of it."
                ) from None


def _upgrade_clubs(table: Context, upgrade: Callable[[Context], object]) -> None:
    """Or each would make its first visitor wait."""
    try:
        upgrade(table)
    except Unavailable:
        click.echo(
            "\nThe table could not be read. A club that needs an upgrade gets it at its first use.", err=True
        )


def _warn(session: Any) -> None:
    found = [*cautions.about_runtime(cautions.RUNTIME, datetime.now(UTC).date())]
    found += cautions.about_plan(session.client("freetier", region_name="us-east-1"))
    found += cautions.about_concurrency(session.client("lambda"))
    for caution in found:
        click.echo(f"\nWarning: {caution}", err=True)


def _operator_key(needed: bool) -> str | None:
    chosen = os.environ.get("BUNCO_OPERATOR_KEY", "").strip()
    if needed and 0 < len(chosen) < MIN_KEY_LENGTH:
        raise click.ClickException(
            f"BUNCO_OPERATOR_KEY needs {MIN_KEY_LENGTH} characters. Or unset it to get one."
        )
    return (chosen or new_key()) if needed else None


def _ready_stack(cloud: Any, stack: str) -> Any:
    try:
        (found,) = cloud.describe_stacks(StackName=stack)["Stacks"]
    except ClientError as error:
        if "does not exist" in str(error):
            return None
        raise
    status = found["StackStatus"]
    if status.endswith("IN_PROGRESS"):
        raise click.ClickException(f"The stack {stack} is busy ({status}). Try again in a few minutes.")
    if status.startswith("ROLLBACK"):
        remove = f"aws cloudformation delete-stack --stack-name {stack}"
        raise click.ClickException(
            f"The first deployment of {stack} rolled back. Remove it, then deploy again: {remove}"
        )
    if status.endswith("FAILED"):
        raise click.ClickException(
            f"The stack {stack} is stuck in {status}. Mend it in the CloudFormation console."
        )
    return found


def _upload(session: Any, account: str, built: Path) -> str:
    def put(content: bytes, suffix: str) -> str:
        name = hashlib.sha256(content).hexdigest()[:32] + suffix
        s3.put_object(Bucket=bucket, Key=name, Body=content, ExpectedBucketOwner=account)
        return name

    s3, region = session.client("s3"), session.region_name
    bucket = f"bunco-deploy-{account}-{region}"
    place = {} if region == "us-east-1" else {"CreateBucketConfiguration": {"LocationConstraint": region}}
    with suppress(s3.exceptions.BucketAlreadyOwnedByYou):
        s3.create_bucket(Bucket=bucket, **place)
    click.echo(f"Uploading to s3://{bucket}.")
    code, template = (
        put((built / "deployment.zip").read_bytes(), ".zip"),
        json.loads((built / "sam.json").read_text()),
    )
    for resource in template["Resources"].values():
        if "CodeUri" in resource.get("Properties", {}):
            resource["Properties"]["CodeUri"] = f"s3://{bucket}/{code}"
    return f"https://{bucket}.s3.{region}.amazonaws.com/{put(json.dumps(template).encode(), '.json')}"


def _parameters(given: dict[str, str | None], before: Any) -> list[dict[str, object]]:
    """What is not given keeps its value, also one that was changed in the console."""
    values = _values_of(before) | {name: value for name, value in given.items() if value is not None}
    parameters: dict[str, dict[str, object]] = {
        name: {"ParameterValue": value} for name, value in values.items()
    }
    if not given["OperatorKeyHash"]:  # it reads back as asterisks
        parameters["OperatorKeyHash"] = {"UsePreviousValue": True}
    return [{"ParameterKey": name, **value} for name, value in parameters.items()]


def _apply(
    cloud: Any, stack: str, template: str, parameters: list[dict[str, object]], before: Any
) -> dict[str, str]:
    old_events = cloud.describe_stack_events(StackName=stack)["StackEvents"] if before else []
    send = cloud.update_stack if before else cloud.create_stack
    try:
        send(StackName=stack, TemplateURL=template, Parameters=parameters, Capabilities=CAPABILITIES)
    except ClientError as error:
        if "No updates" not in str(error):
            raise
        click.echo("The stack is up to date.")
        finished = before
    else:
        finished = follow(cloud, stack, {event["EventId"] for event in old_events})
    return {output["OutputKey"]: output["OutputValue"] for output in finished["Outputs"]}


def follow(cloud: Any, stack: str, seen: set[str]) -> Any:
    causes = []
    while True:
        (now,) = cloud.describe_stacks(StackName=stack)["Stacks"]
        for event in reversed(cloud.describe_stack_events(StackName=stack)["StackEvents"]):
            if event["EventId"] not in seen:
                seen.add(event["EventId"])
                click.echo(f"  {event['LogicalResourceId']}: {event['ResourceStatus']}")
                if event["ResourceStatus"].endswith(("FAILED", "ROLLBACK_IN_PROGRESS")):
                    causes.append(
                        f"{event['LogicalResourceId']}: {event.get('ResourceStatusReason', 'unknown')}"
                    )
        if now["StackStatus"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE"):
            return now
        if not now["StackStatus"].endswith("IN_PROGRESS"):
            cause = f" The first cause was {causes[0]}" if causes else ""
            raise click.ClickException(
                f"The deployment failed ({now['StackStatus']}). No data was changed.{cause}"
            )
        time.sleep(POLL_SECONDS)


def _built(folder: Path) -> Path:
    package(folder)
    return folder
