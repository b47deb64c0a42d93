"""One HTTP request, as views need it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_origin
from urllib.parse import unquote, urlsplit

from chalice.app import Request

from chalicelib.core.errors import Malformed, TooLarge
from chalicelib.core.model import Model
from chalicelib.runtime import Runtime

MAX_JSON_BYTES = 256 << 10
ACCEPT = "x-original-accept"
UNROUTED = "unroutedPath"  # in the context of a request that no route takes: its route, or ""
_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")
T = TypeVar("T", bound=Model)


@dataclass(frozen=True)
class Call:
    request: Request
    runtime: Runtime

    @property
    def id(self) -> str:
        return str(self.request.context.get("requestId", ""))

    @property
    def reads(self) -> bool:
        return self.request.method in ("GET", "HEAD")

    def header(self, name: str) -> str | None:
        value: str | None = self.request.headers.get(name)
        return value

    @cached_property
    def path(self) -> dict[str, str]:
        return {name: unquote(value) for name, value in (self.request.uri_params or {}).items()}

    @cached_property
    def query(self) -> dict[str, list[str]]:
        given = self.request.query_params
        found = {name: [value for value in given.getlist(name) if value] for name in given} if given else {}
        return {name: values for name, values in found.items() if values}

    def asked(self, name: str) -> str:
        return self.query.get(name, [""])[-1]

    def query_as(self, model: type[T]) -> T:
        fields = model.model_fields
        # A misspelt option must not let a write go ahead without it. On a read it does no harm.
        named = {name: values for name, values in self.query.items() if name in fields or not self.reads}
        lists = {name for name, field in fields.items() if get_origin(field.annotation) is list}
        return model.model_validate(
            {name: values if name in lists else values[-1] for name, values in named.items()}
        )

    @cached_property
    def prefix(self) -> str:
        """The stage or base path in front of every link: what the real path has more than the route."""
        if self.runtime.public_url:
            return urlsplit(self.runtime.public_url).path
        if UNROUTED in self.request.context:  # only a laptop lets these through, and it has no prefix
            return ""
        parts = str(self.request.context.get("path", "")).rstrip("/").split("/")
        own = self.request.context["resourcePath"].rstrip("/").count("/")
        return "/".join(parts[: max(len(parts) - own, 0)])

    @property
    def here(self) -> str:
        """The page's own path, without the prefix. Its parts have been checked by the time a view runs."""
        return str(self.request.context["resourcePath"]).format(**self.path)

    def charge_stranger(self, requests: int = 1) -> None:
        self.runtime.charge_stranger(self.request.context.get("identity", {}).get("sourceIp", ""), requests)

    def check_host(self) -> None:
        """Links and QR codes are made from it."""
        host = self.header("host")
        if host and not _is_host(host):
            raise Malformed("The Host header is not a host name or address.")

    @property
    def origin(self) -> str:
        if self.runtime.public_url:
            return self.runtime.public_url.removesuffix(self.prefix)
        scheme = "https" if self.header("x-forwarded-proto") == "https" else "http"
        return f"{scheme}://{self.header('host') or 'localhost'}"

    @cached_property
    def cookies(self) -> dict[str, str]:
        pairs = (part.strip().partition("=") for part in (self.header("cookie") or "").split(";"))
        return {name: unquote(value) for name, _, value in pairs if value}

    @property
    def raw(self) -> bytes:
        body = self.request.raw_body
        return body.encode() if isinstance(body, str) else body

    def json(self) -> Any:
        if len(self.raw) > MAX_JSON_BYTES:
            raise TooLarge(f"A JSON body can be at most {MAX_JSON_BYTES >> 10} KB.")
        try:
            return json.loads(self.raw, parse_float=_number, parse_constant=_not_json)
        except json.JSONDecodeError as error:
            raise Malformed(
                f"The body is not JSON. {error.msg}: line {error.lineno}, column {error.colno}."
            ) from None
        except (ValueError, RecursionError):
            raise Malformed(
                "The body is not JSON in UTF-8, or is nested too deeply, or has an absurd number."
            ) from None


def _is_host(text: str) -> bool:
    try:
        return bool(_HOST.fullmatch(text) and urlsplit(f"//{text}").hostname)
    except ValueError:
        return False


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _not_json(text: str) -> None:
    raise ValueError(text)
