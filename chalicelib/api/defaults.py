"""Takes defaults out of the schemas of what a client sends.

A generated client sends every default as if its caller had chosen it, so an edit of an evening's title
would also reopen the evening.
"""

import json
import re
from typing import Any

Json = dict[str, Any]


def describe_defaults(bodies: list[Json], schemas: dict[str, Json]) -> None:
    """Does `describe_default` for every field of the bodies, however deep."""
    waiting = _named_in(bodies)
    done: set[str] = set()
    while waiting:
        name = waiting.pop()
        done.add(name)
        for field in schemas[name].get("properties", {}).values():
            describe_default(field)
        waiting |= _named_in(schemas[name]) - done


def describe_default(field: Json) -> None:
    """Moves a field's default into its description."""
    default = field.pop("default", None)
    if default is not None:
        words = f"Default, unless an edit keeps a stored value: `{json.dumps(default)}`."
        field["description"] = f"{field.get('description', '')} {words}".strip()


def _named_in(schema: object) -> set[str]:
    return set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(schema)))
