"""The OpenAPI document, generated from the routes and their pydantic models.

A generated client sends every default as if its caller had chosen it, so an edit of an evening's title
would also reopen the evening.
"""

import json
import re
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any, get_args

from pydantic import Field
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from chalicelib.api.examples import EXAMPLES
from chalicelib.club.cards import Card
from chalicelib.club.periods import Season
from chalicelib.game.results import Result
from chalicelib.gateway import problems as gateway
from chalicelib.gateway.paths import NUMBERS
from chalicelib.gateway.problems import PROBLEM_JSON
from chalicelib.gateway.reply import JSON
from chalicelib.gateway.routes import Route
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.play.results import RoundView
from chalicelib.service.responses import Named
from chalicelib.service.roster.merges import LaterScores
from chalicelib.sheets.accounts import SheetOutline
from chalicelib.sheets.problems import Problem


class Failure(gateway.Failure):
    """What went wrong. The fields after `request_id` come only where they apply."""

    stored: Result | EveningView | RoundView | Season | Card | dict[str, Any] | None = Field(
        None,
        description="What is stored instead. A player, a contact or a club's settings is a plain object.",
    )
    etag: str | None = Field(None, description="Send it as If-Match to replace what is stored.")
    problems: list[Problem] = Field(default_factory=list, description="With `import_problems`.")
    sheets: list[SheetOutline] = Field(default_factory=list, description="With `import_problems`.")
    player: str | None = Field(None, description="With `seated_elsewhere`: who.")
    table: int | None = Field(None, description="With `seated_elsewhere`: where she sits.")
    seats: list[str] = Field(default_factory=list, description="With `seats_changed`: the table's four.")
    missed: list[list[str]] = Field(default_factory=list, description="With `seats`: its four meanwhile.")
    changes: int | None = Field(None, description="With `seats`: send it as `seen_changes`.")
    people: list[Named] = Field(default_factory=list, description="With `seats`: their names.")
    waiting_for: list[int] = Field(default_factory=list, description="With `round_not_ready`: the tables.")
    besides: list[str] = Field(default_factory=list, description="With `date_taken`: that date's evenings.")
    evenings: list[LaterScores] = Field(default_factory=list, description="With `whose_scores`.")
    warnings: list[str] = Field(default_factory=list, description="With `unseen_warnings`: all of them.")
    done: int | None = Field(None, description="With `total`: how far a club's restore or upgrade has got.")
    total: int | None = None


Json = dict[str, Any]
Schemas = dict[tuple[Any, JsonSchemaMode], Json]
ABOUT = """\
Records Bunco results and serves standings. Send a key as `Authorization: Bearer KEY`.

Clients choose the ids, so a PUT is safe to send again: 201 when it is new, 200 when the same is stored, \
and 409 when something different is. To correct it, send its `ETag` as `If-Match`; a stale one gets 412.

Every error is `application/problem+json`, has a stable `code` and names the field. \
A list gives `next`; send that as `after`. \
A GET takes `If-None-Match`."""
_ID = {"type": "string", "pattern": "^[a-z0-9-]+$", "maxLength": 40}
_BINARY = {"type": "string", "format": "binary"}


def document(routes: Iterable[Route]) -> Json:
    routes = list(routes)
    models: list[tuple[Any, JsonSchemaMode]] = [(Failure, "serialization")]
    models += [(route.wants["body"], "validation") for route in routes if "body" in route.wants]
    models += [(_answer_model(route), "serialization") for route in routes if not route.gives]
    refs, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    bodies = [schema for (_, mode), schema in refs.items() if mode == "validation"]
    describe_defaults(bodies, definitions["$defs"])
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, refs)
    problem = {"description": "What went wrong", "content": {PROBLEM_JSON: {"schema": refs[models[0]]}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Bunco league", "version": "1", "description": ABOUT},
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "responses": {"Problem": problem},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _answer_model(route: Route) -> Any:
    returned = route.view.__annotations__["return"]
    return next(iter(get_args(returned)), returned)


def _operation(route: Route, refs: Schemas) -> Json:
    summary, _, more = (route.view.__doc__ or "").partition(". ")
    roles = route.need.roles
    who = ", ".join(roles).replace("public", "or none when the club is public") or "none"
    operation = {
        "operationId": route.view.__name__,
        "tags": [route.group],
        "summary": summary.rstrip("."),
        "description": f"{more} Keys: {who}.".strip(),
        "security": _security(roles),
        "parameters": _parameters(route),
        "responses": _responses(route, refs),
    }
    if model := route.wants.get("body"):
        required = any(field.is_required() for field in model.model_fields.values())
        operation["requestBody"] = {
            "required": required,
            "content": {
                JSON: {"schema": refs[model, "validation"], "example": EXAMPLES[route.view.__name__]}
            },
        }
    elif route.takes:
        operation["requestBody"] = {
            "required": True,
            "content": {route.takes: {"schema": _BINARY, "example": EXAMPLES[route.view.__name__]}},
        }
    return operation


def _security(roles: tuple[str, ...]) -> list[Json]:
    if "public" in roles:
        return [{"key": []}, {}]
    return [{"key": []}] if roles else []


def _parameters(route: Route) -> list[Json]:
    found: list[Json] = []
    for name in re.findall(r"{(\w+)}", route.path):
        schema = {"type": "integer", "minimum": 1, "maximum": NUMBERS[name]} if name in NUMBERS else _ID
        found.append({"name": name, "in": "path", "required": True, "schema": schema})
    if query := route.wants.get("query"):
        for name, about in query.model_json_schema()["properties"].items():
            describe_default(about, "Default")
            # A query has no null: an option is simply left out.
            schema = about["anyOf"][0] if "anyOf" in about else about
            found.append(
                {"name": name, "in": "query", "description": about.get("description", ""), "schema": schema}
            )
    if "if_match" in route.wants:
        found.append(_header("If-Match", "The ETag of the version to replace."))
    if route.method == "GET":
        found.append(_header("If-None-Match", "The ETag that you hold. If nothing has changed, you get 304."))
    return found


def _header(name: str, about: str) -> Json:
    return {"name": name, "in": "header", "description": about, "schema": {"type": "string"}}


def _content(route: Route, refs: Schemas) -> Json:
    if not route.gives:
        return {JSON: {"schema": refs[_answer_model(route), "serialization"]}}
    if route.gives == JSON:
        return {JSON: {"schema": {"type": "object"}}}
    # Generators take the first type that they know, and this is the only one that they read as bytes.
    return {"application/octet-stream": {"schema": _BINARY}, route.gives.split(";")[0]: {"schema": _BINARY}}


def _responses(route: Route, refs: Schemas) -> Json:
    content = _content(route, refs)
    statuses = [200, 201] if route.method == "PUT" else [route.status]
    responses: Json = {
        str(code): {"description": HTTPStatus(code).phrase, "content": content} for code in statuses
    }
    if route.method == "GET":
        responses["304"] = {"description": "Not Modified"}
    return responses | {code: {"$ref": "#/components/responses/Problem"} for code in ("4XX", "5XX")}


def describe_defaults(bodies: list[Json], schemas: dict[str, Json]) -> None:
    """Does `describe_default` for every field of the bodies, however deep."""
    waiting = _named_in(bodies)
    done: set[str] = set()
    while waiting:
        name = waiting.pop()
        done.add(name)
        for field in schemas[name].get("properties", {}).values():
            describe_default(field, "Default, unless an edit keeps a stored value")
        waiting |= _named_in(schemas[name]) - done


def describe_default(field: Json, label: str) -> None:
    """Moves a field's default into its description."""
    default = field.pop("default", None)
    if default is not None:
        words = f"{label}: `{json.dumps(default)}`."
        field["description"] = f"{field.get('description', '')} {words}".strip()


def _named_in(schema: object) -> set[str]:
    return set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema)))
