"""The API reference, rendered from the OpenAPI document."""

from collections.abc import Callable
from typing import Any

from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Route
from chalicelib.service.access.admission import Need
from chalicelib.web.shell.render import page


def reference_route(document: Callable[[], dict[str, Any]]) -> Route:
    def reference(call: Call) -> Reply:
        groups: dict[str, list[tuple[str, str, Any]]] = {}
        for path, operations in document()["paths"].items():
            for method, operation in operations.items():
                groups.setdefault(operation["tags"][0], []).append((method.upper(), path, operation))
        return page(call, None, "reference.html", api=document(), groups=groups)

    return Route("GET", "/docs", Need.NOTHING, reference, "")
