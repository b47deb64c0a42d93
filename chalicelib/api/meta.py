"""The service about itself."""

import json
from functools import cache
from typing import Any, Literal

from chalicelib.core.model import Model
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import JSON, Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need

route = Routes("The service")


class Health(Model):
    status: Literal["ok"] = "ok"


@route("GET", "/v1/health", Need.NOTHING, unlimited=True)
def read_health() -> Health:
    """Answers 200 once the server is ready."""
    return Health()


@route("GET", "/v1/openapi.json", Need.NOTHING, gives=JSON)
def read_openapi(call: Call) -> Reply:
    """This API as OpenAPI 3.1. The page `/docs` shows it."""
    return Reply(json.dumps(openapi_document() | {"servers": [{"url": call.prefix or "/"}]}).encode())


@cache
def openapi_document() -> dict[str, Any]:
    from chalicelib.api import ROUTES, openapi

    return openapi.document(ROUTES)
