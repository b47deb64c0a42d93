"""bunco deploy."""

from typing import Any

import click

from chalicelib.cli.recounting import for_each_club


@click.command()
@click.option("--stack", default="bunco", show_default=True)
@click.option("--email", help="Where alarms go. Asked for the first time. An empty value stops them.")
@click.option("--budget", type=click.IntRange(1), help="Dollars a month that raise an alarm. At first, 5.")
@click.option("--requests-per-second", type=click.IntRange(1), help="The throttle. At first, 20.")
@click.option("--new-operator-key", is_flag=True, help="Replace the operator key.")
def deploy(**options: Any) -> None:
    """Put the service on AWS, or upgrade it there."""
    from chalicelib.aws import deploy  # boto3 would slow every other command's start

    deploy.run(deploy.Wishes(**options), lambda table: for_each_club(table, lambda _: None))
