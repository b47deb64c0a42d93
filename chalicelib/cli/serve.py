"""bunco serve."""

import errno
import logging
import re
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path

import click

from chalicelib import logs
from chalicelib.cli.options import data_folder, data_options, open_backend
from chalicelib.cli.recounting import for_each_club
from chalicelib.club.keys import key_hash
from chalicelib.local.backends import Backend
from chalicelib.local.server import Address, Server
from chalicelib.runtime import operator_hash_from_environment
from chalicelib.service.access.keys import new_key
from chalicelib.service.context import NOBODY
from chalicelib.service.demo import seed_demo
from chalicelib.service.standings.standings import latest_month
from chalicelib.workers.pulse import catch_up


def _public_url(_context: object, _option: object, url: str | None) -> str | None:
    if url and not re.fullmatch(
        r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.-]+)*/?", url, re.ASCII
    ):
        raise click.BadParameter("Give the address as people open it, such as https://bunco.example.org.")
    return url.rstrip("/") if url else None


def _proxy(_context: object, _option: object, address: str | None) -> str | None:
    try:
        return str(ip_address(address)) if address else None
    except ValueError:
        raise click.BadParameter(
            "Give the IP address that the proxy connects from, such as 127.0.0.1."
        ) from None


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on the Wi-Fi in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--public-url",
    envvar="BUNCO_PUBLIC_URL",
    metavar="URL",
    callback=_public_url,
    help="The address in every link, behind a proxy or tunnel.",
)
@click.option(
    "--proxy",
    envvar="BUNCO_PROXY",
    metavar="IP",
    callback=_proxy,
    help="The proxy whose X-Forwarded-For is believed.",
)
@data_options
@click.option("--demo", is_flag=True, help="Serve a simulated club from a throwaway folder.")
@click.option("--new-operator-key", is_flag=True, help="Replace a lost operator key, and print its link.")
@click.option("--verbose", is_flag=True, help="Log every request.")
def serve(
    host: str,
    port: int,
    public_url: str | None,
    proxy: str | None,
    data: Path | None,
    dynamodb: str | None,
    demo: bool,
    new_operator_key: bool,
    verbose: bool,
) -> None:
    """Run the pages and the API on this computer."""
    _stop_in_order_on_signals()
    logs.to_stderr(logging.INFO if verbose else logging.WARNING)
    with ExitStack() as stack:
        if demo:
            scratch = tempfile.TemporaryDirectory(prefix="bunco-demo-", ignore_cleanup_errors=True)
            data, dynamodb = Path(stack.enter_context(scratch)), None
        backend = open_backend(data, dynamodb, create=True)
        stack.callback(backend.close)
        operator_hash = operator_hash_from_environment()
        server = _listen(backend, Address(host, port, public_url, proxy), lambda: operator_hash)
        backend.prepare_to_write()  # only now: the port may have been in use by the earlier version
        lines = [f"Bunco is running at {server.origin}. Stop it with Ctrl+C."]
        url = public_url or server.origin
        lines += _demo_links(server, url) if demo else [f"Your data is in {backend.description}."]
        # A demo offers no link for creating a club, which would be gone with the demo.
        if operator_hash and not demo:
            lines.append(f"Create a club at {url}/start, with the operator key that you set.")
        elif not demo:
            operator_hash, about = _operator_key(_key_file(data, dynamodb), new_operator_key, url)
            lines += about
        elif not operator_hash:
            operator_hash = key_hash(key := new_key())
            lines.append(f"\nOperator key, for trying the API: {key}")
        if server.runtime.network_origin:
            lines.append(f"Phones on this network reach it at {server.runtime.network_origin}.")
        # A table's stream keeps only a day, and this server may have been off for longer.
        for_each_club(server.runtime.context("", NOBODY), catch_up if dynamodb else lambda _: None)
        click.echo("\n".join(lines))
        server.run()


def _stop_in_order_on_signals() -> None:
    """Closing the terminal sends SIGHUP, often twice. Under nohup it stays ignored."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

    def stop(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        sys.exit(0)

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _listen(backend: Backend, at: Address, operator_hash: Callable[[], str | None]) -> Server:
    host, port = at.host, at.port
    try:
        return Server(backend, at, operator_hash)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Is Bunco running already? Or try --port {port + 1}."
            ) from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _key_file(data: Path | None, table: str | None) -> Path:
    return data_folder(data) / (f"operator-key-{table}.sha256" if table else "operator-key.sha256")


def _operator_key(file: Path, replace: bool, origin: str) -> tuple[str, list[str]]:
    if not replace and file.exists() and (stored := file.read_text().strip()):
        return stored, ["Lost your links? Start again with: bunco serve --new-operator-key"]
    key = new_key()
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file.write_text(key_hash(key))
    return key_hash(key), [
        f"\nCreate your club here: {origin}/start?key={key}",
        f"Or invite other clubs: {origin}/site?key={key}",
        f"Operator key, shown this once: {key}",
    ]


def _demo_links(server: Server, url: str) -> list[str]:
    context = server.runtime.context("", NOBODY)
    demo, club = seed_demo(context, "demo"), f"{url}/clubs/demo"
    return [
        "This is a demo: whatever you enter is gone when it stops. For a real club, leave out --demo.\n",
        f"  Standings   {club}/standings/{latest_month(context.afresh().in_club('demo')).id}",
        f"  Organiser   {club}?key={demo.organiser_key}",
        f"  Member      {club}?key={demo.member_key}",
        f"  Keep score  {club}/evenings/{demo.tonight}/score?key={demo.scorer_key}",
        f"  TV board    {club}/evenings/{demo.tonight}/board",
        f"  API         {url}/docs",
    ]
