"""The API reference, from the OpenAPI document: an index with a search, and a page for each subject.

The usual renderers draw with a megabyte of script. Our pages must be readable without any.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from chalicelib.core.errors import NotFound
from chalicelib.core.names import slug
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Route
from chalicelib.service.access.admission import Need
from chalicelib.web.shell.render import page

Json = dict[str, Any]


class Operation(NamedTuple):
    method: str
    path: str
    about: Json

    @property
    def subject(self) -> str:
        return slug(self.about["tags"][0])

    def mentions(self, words: list[str], shapes: Json) -> bool:
        body = _shapes_in(self.about.get("requestBody"), shapes)
        text = json.dumps([self.method, self.path, self.about, list(body.values())]).lower()
        return all(word in text for word in words)


def reference_routes(document: Callable[[], Json]) -> list[Route]:
    def operations() -> list[Operation]:
        paths = document()["paths"].items()
        return [
            Operation(method.upper(), path, about) for path, each in paths for method, about in each.items()
        ]

    def index(call: Call) -> Reply:
        asked, shapes = call.asked("q")[:100], document()["components"]["schemas"]
        subjects: dict[str, list[Operation]] = {}
        for operation in operations():
            if not asked or operation.mentions(asked.lower().split(), shapes):
                subjects.setdefault(operation.subject, []).append(operation)
        return page(call, None, "reference.html", api=document(), subjects=subjects, asked=asked)

    def of_subject(call: Call, subject: str) -> Reply:
        found = [operation for operation in operations() if operation.subject == subject]
        if not found:
            raise NotFound("The reference has no such subject.")
        shapes = _shapes_in(
            [found, document()["components"]["responses"]], document()["components"]["schemas"]
        )
        return page(call, None, "reference_subject.html", operations=found, shapes=shapes)

    return [
        Route("GET", "/docs", Need.NOTHING, index, ""),
        Route("GET", "/docs/{subject}", Need.NOTHING, of_subject, ""),
    ]


def _shapes_in(part: object, shapes: Json) -> Json:
    """Those that it names, and those that they name."""
    found: Json = {}
    while new := set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps([part, found]))) - found.keys():
        found |= {name: shapes[name] for name in new}
    return dict(sorted(found.items()))
