"""What was released keeps working. The two files beside this one are of the latest release."""

import copy
import json
import runpy
from pathlib import Path

import click
import pytest

from chalicelib.api.meta import openapi_document
from chalicelib.cli.main import bunco
from tests.support.compatibility import breaks

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "openapi.json").read_text())
SURFACE = json.loads((HERE / "surface.json").read_text())
WITHDRAWN = {
    "POST /clubs/{club}/evenings",
    "POST /clubs/{club}/schedule",
    "GET /static/{file}",
    "GET /assets/{version}/board/{file}",
    "GET /assets/{version}/scorer/{file}",
    "GET /assets/{version}/shared/{file}",
}  # each has its line in CHANGELOG.md
EVENING = ("paths", "/v1/clubs/{club}/evenings/{evening}")
SCHEMAS = ("components", "schemas")
GONE = object()
TEXT_OR_NULL = {"anyOf": [{"type": "string"}, {"type": "null"}]}


def field(schema, name, *more):
    return (*SCHEMAS, schema, "properties", name, *more)


def changed(path, value):
    document = node = copy.deepcopy(RELEASED)
    for step in path[:-1]:
        node = node[step]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return document


def test_the_api_breaks_no_client_of_the_released_one():
    assert breaks(RELEASED, openapi_document()) == []


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (EVENING, GONE, "route removed"),
        ((*EVENING, "patch"), GONE, "route removed"),
        ((*EVENING, "get", "operationId"), "get_evening", "operation id changed"),
        ((*EVENING, "get", "security"), [{"key": []}], "key newly required"),
        ((*EVENING, "put", "parameters", 2), GONE, "parameter removed"),
        ((*EVENING, "put", "parameters", 2, "required"), True, "parameter newly required"),
        ((*EVENING, "put", "parameters", 0, "schema", "maxLength"), 39, "maxLength narrowed"),
        ((*EVENING, "put", "parameters", 0, "schema", "pattern"), "^[a-z]+$", "pattern narrowed"),
        ((*EVENING, "put", "requestBody", "required"), True, "body newly required"),
        ((*EVENING, "put", "requestBody"), GONE, "media type removed"),
        ((*EVENING, "put", "responses", "201"), GONE, "status removed"),
        ((*SCHEMAS, "Team"), GONE, "schema removed"),
        ((*SCHEMAS, "NewPlayer", "required"), ["name", "status"], "status: field newly required"),
        ((*SCHEMAS, "PlayerView", "required"), ["id", "name"], "status: field not guaranteed"),
        (field("NewPlayer", "status"), GONE, "field removed"),
        (field("PlayerView", "merged_into"), GONE, "field removed"),
        (field("FieldError", "message"), GONE, "field removed"),
        (field("PlayerView", "id", "type"), "integer", "type changed"),
        (field("PlayerView", "id", "type"), GONE, "type changed"),
        (field("PlayerView", "id"), TEXT_OR_NULL, "type changed"),
        (field("PlayerEdit", "name"), {"type": "string"}, "type changed"),
        (field("PlayerEdit", "name", "anyOf", 0, "maxLength"), 10, "maxLength narrowed"),
        (field("NewPlayer", "status", "enum"), ["member", "sub"], "enum narrowed"),
        (field("NewPlayers", "players", "minItems"), 2, "minItems narrowed"),
        (field("Players", "players", "items", "$ref"), "#/components/schemas/Named", "field removed"),
    ],
)
def test_a_breaking_difference_is_found(path, value, words):
    assert any(words in found for found in breaks(RELEASED, changed(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/v1/more"), {"get": {"operationId": "more", "responses": {}}}),
        ((*EVENING, "put", "responses", "202"), {"description": "Accepted"}),
        ((*EVENING, "put", "parameters", 0, "schema", "maxLength"), 41),
        ((*SCHEMAS, "PlayerView", "required"), ["id", "name", "status", "merged_into"]),
        (field("NewPlayer", "birthday"), {"type": "string"}),
        (field("Merge", "into"), TEXT_OR_NULL),
        (field("NewPlayer", "status", "enum"), ["member", "sub", "retired", "guest"]),
        (field("PlayerView", "sub", "default"), GONE),
    ],
)
def test_an_addition_is_no_break(path, value):
    assert breaks(RELEASED, changed(path, value)) == []


@pytest.mark.parametrize("name", SURFACE["commands"])
def test_a_released_command_takes_its_flags_and_arguments(name):
    released, parameters = SURFACE["commands"][name], bunco.commands[name].params
    options = [each for each in parameters if isinstance(each, click.Option)]
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    assert set(released["flags"]) <= {flag for option in options for flag in option.opts}
    assert len(arguments) >= len(released["arguments"])
    assert not any(each.required for each in arguments[len(released["arguments"]) :])


def test_the_released_pages_are_routed(laptop):
    routed = {
        f"{method} {path}" for path, methods in laptop.application.app.routes.items() for method in methods
    }
    assert set(SURFACE["pages"]) - WITHDRAWN <= routed


def test_lambda_finds_the_released_handlers(monkeypatch):
    monkeypatch.setattr("chalicelib.logs.to_stderr", lambda _: None)
    names = runpy.run_path(str(HERE.parents[1] / "app.py"))
    assert all(callable(names[name]) for name in SURFACE["handlers"])
