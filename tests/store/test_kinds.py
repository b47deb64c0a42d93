import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from chalicelib.club.club import ClubSettings
from chalicelib.store import kinds
from chalicelib.store.addresses import ClubChanged, EveningChanged, ScoresChanged
from chalicelib.store.protocol import Key
from tests.support.planting import documents_of, plant_every_kind
from tests.support.service import OPERATOR, ok


def test_every_kind_survives_a_backup_and_dies_with_its_club(on_moto):
    def facts(documents):
        return {
            key: value for key, value in documents.items() if key[0].backed_up and key[0] is not kinds.CLUB
        }

    of_no_club = set(kinds.owned_by("service")) - {kinds.DIRECTORY, kinds.TV_CODES}
    club = plant_every_kind(on_moto)
    before, backup = documents_of(on_moto), club.get("/backup").data
    assert {kind for kind, _, _ in before} == set(kinds.KINDS) - of_no_club, "plant the new kind too"
    ok(club.call("DELETE", "?confirm=maple"))
    on_moto.settle()
    assert on_moto.backend.store.client.scan(TableName="bunco")["Items"] == []
    ok(on_moto.call("POST", "/v1/restores", backup, OPERATOR), 201)
    on_moto.settle()
    after = documents_of(on_moto)
    assert facts(after) == facts(before)
    assert {key for key in after if key[0].derived} == {key for key in before if key[0].derived}
    for field in ("settings", "seasons", "merges", "keys", "created_at"):
        assert getattr(after[kinds.CLUB, "", ""], field) == getattr(before[kinds.CLUB, "", ""], field)


@pytest.mark.parametrize(
    ("pk", "sk", "change"),
    [
        ("f#maple", "club", ClubChanged("maple")),
        ("f#maple.ab12", "evening#march", EveningChanged("maple", "march")),
        ("f#maple#march", "round#01#02", ScoresChanged("maple", "march")),
        ("f#maple.ab12#march", "cards", ScoresChanged("maple", "march")),
        ("f#maple.ab12", "roster", None),
        ("f#", "club#maple", None),
        ("d#maple.ab12", "calendar", None),
    ],
)
def test_a_key_says_what_has_changed(pk, sk, change):
    assert kinds.change_of(Key(pk, sk)) == change


def walk(value):
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from walk(part)


def judges(model):
    functions = [
        node["function"] for node in walk(TypeAdapter(list[model]).core_schema) if "function" in node
    ]
    return {getattr(function, "__name__", "partial") for function in functions if callable(function)} - {
        "_without_read_only"
    }


def test_no_validator_of_a_request_judges_what_is_stored():
    assert "checked_name" in judges(ClubSettings)
    assert {kind.name: judges(kind.model) for kind in kinds.KINDS if judges(kind.model)} == {}


def stored_limits():
    limits = {}
    for kind in kinds.KINDS:
        schema = kind.model.model_json_schema()
        for model in [schema, *schema.get("$defs", {}).values()]:
            for field, about in model.get("properties", {}).items():
                for node in walk(about):
                    for word in node.keys() & {
                        "minimum",
                        "maximum",
                        "minItems",
                        "maxItems",
                        "maxLength",
                        "pattern",
                    }:
                        limits[f"{model['title']}.{field} {word}"] = node[word]
    return limits


def test_the_limits_inside_stored_values_belong_to_the_format():
    """A limit may be loosened here. A tighter one belongs in the request's body."""
    assert stored_limits() == json.loads((Path(__file__).parent / "limits.json").read_text())
