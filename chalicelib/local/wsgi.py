"""WSGI in, API Gateway proxy event out: a laptop runs the very app that Lambda does."""

import base64
import re
import uuid
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs, quote

from chalicelib.gateway.app import Gateway

LAMBDA_PAYLOAD_BYTES = 6 << 20  # anything longer is past every limit, and is refused for its first part


class WsgiGateway:
    def __init__(self, app: Gateway) -> None:
        self._app = app
        self._by_depth: dict[int, list[tuple[re.Pattern[str], str]]] = {}
        for path in sorted(app.routes, key=lambda path: path.count("{")):
            pattern = re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(path)))
            self._by_depth.setdefault(path.count("/"), []).append((pattern, path))

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        answer = self._app(self.event(environ), None)
        body = base64.b64decode(answer["body"]) if answer.get("isBase64Encoded") else answer["body"].encode()
        headers = list(answer["headers"].items())
        headers += [(name, value) for name, values in answer["multiValueHeaders"].items() for value in values]
        status = HTTPStatus(answer["statusCode"])
        start_response(f"{status.value} {status.phrase}", headers)
        return [body]

    def event(self, environ: dict[str, Any]) -> dict[str, Any]:
        path = quote(environ["PATH_INFO"], encoding="latin-1").rstrip("/") or "/"
        resource, parameters = self._match(path)
        headers = {
            name[5:].replace("_", "-"): value for name, value in environ.items() if name.startswith("HTTP_")
        }
        if content_type := environ.get("CONTENT_TYPE"):
            headers["content-type"] = content_type
        body = environ["wsgi.input"].read(min(int(environ.get("CONTENT_LENGTH") or 0), LAMBDA_PAYLOAD_BYTES))
        query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
        return {
            "headers": headers,
            "multiValueQueryStringParameters": parse_qs(query, keep_blank_values=True) or None,
            "pathParameters": parameters,
            "stageVariables": None,
            "body": base64.b64encode(body).decode() if body else None,
            "isBase64Encoded": bool(body),
            "requestContext": {
                "requestId": str(uuid.uuid4()),
                "httpMethod": environ["REQUEST_METHOD"],
                "resourcePath": resource,
                "path": path,
                "identity": {"sourceIp": environ.get("REMOTE_ADDR", "")},
            },
        }

    def _match(self, path: str) -> tuple[str, dict[str, str]]:
        for pattern, resource in self._by_depth.get(path.count("/"), ()):
            if found := pattern.fullmatch(path):
                return resource, found.groupdict()
        return "", {}
