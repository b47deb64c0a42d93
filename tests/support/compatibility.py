"""The ways in which a later OpenAPI document would break a client that was made from an earlier one."""

import math
from itertools import product

UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


def breaks(old, new):
    return list(Comparison(old, new).documents())


class Comparison:
    """What is `sent` may only widen. What is answered may gain fields and values, and keeps its promises."""

    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, set()

    def documents(self):
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"].keys():
            yield f"{name}: schema removed"
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self.operations(f"{method} {path}", old, new)
                else:
                    yield f"{method} {path}: route removed"

    def operations(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where}: operation id changed"
        if any(way not in (new.get("security") or [{}]) for way in old.get("security") or [{}]):
            yield f"{where}: key newly required"
        yield from self.parameters(where, _parameters(old), _parameters(new))
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: body newly required"
        yield from self.contents(f"{where} body", old_body, new_body, sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                answers = _resolved(self.old, answer), _resolved(self.new, new["responses"][status])
                yield from self.contents(f"{where} {status}", *answers, sent=False)
            else:
                yield f"{where} {status}: status removed"

    def parameters(self, where, old, new):
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{where} {name}: parameter newly required"
        for name, parameter in old.items():
            if name in new:
                yield from self.schemas(
                    f"{where} {name}", parameter["schema"], new[name]["schema"], sent=True
                )
            else:
                yield f"{where} {name}: parameter removed"

    def contents(self, where, old, new, sent):
        for media_type, content in old.get("content", {}).items():
            if (later := new.get("content", {}).get(media_type)) is None:
                yield f"{where} {media_type}: media type removed"
            else:
                yield from self.schemas(where, content.get("schema", {}), later.get("schema", {}), sent)

    def schemas(self, where, old, new, sent):
        if "$ref" in old:
            where = old["$ref"].rpartition("/")[2]
            if (pair := (where, str(new), sent)) in self.compared:
                return
            self.compared.add(pair)
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        if "anyOf" in old or "anyOf" in new:
            yield from self.choices(where, old.get("anyOf", [old]), new.get("anyOf", [new]), sent)
        elif _type_changed(old, new, sent):
            yield f"{where}: type changed"
        else:
            if sent:
                yield from _narrowings(where, old, new)
            yield from self.fields(where, old, new, sent)
            yield from self.members(where, old, new, sent)

    def choices(self, where, old, new, sent):
        """Each old choice must still be taken; each new one must be something that was answered before."""
        for choice in old if sent else new:
            pairs = product([choice], new) if sent else product(old, [choice])
            alike = [pair for pair in pairs if self.same_type(*pair, sent)]
            found = [list(self.schemas(where, *pair, sent)) for pair in alike]
            yield from min(found, key=len, default=[f"{where}: type changed"])

    def same_type(self, old, new, sent):
        return not _type_changed(_resolved(self.old, old), _resolved(self.new, new), sent)

    def fields(self, where, old, new, sent):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schemas(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                yield f"{where}.{name}: field removed"
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            yield from (f"{where}.{name}: field newly required" for name in is_required - was_required)
        else:
            yield from (f"{where}.{name}: field not guaranteed" for name in was_required - is_required)

    def members(self, where, old, new, sent):
        for keyword in ("items", "additionalProperties", "propertyNames"):
            before, after = old.get(keyword, {}), new.get(keyword, {})
            if isinstance(before, dict) and isinstance(after, dict) and (before or after):
                yield from self.schemas(f"{where}[]", before, after, sent)
            elif sent and after is False and before is not False:
                yield f"{where}: other fields narrowed"
        for pattern, member in old.get("patternProperties", {}).items():
            if later := new.get("patternProperties", {}).get(pattern):
                yield from self.schemas(f"{where}[]", member, later, sent)
            else:
                yield f"{where}: keys changed"


def _parameters(operation):
    return {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}


def _resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return document["components"][section].get(name, {})


def _type_changed(old, new, sent):
    open_side = new if sent else old
    return "type" in open_side and old.get("type") != new.get("type")


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _narrowings(where, old, new):
    for limit in UPPER_LIMITS:
        if new.get(limit, math.inf) < old.get(limit, math.inf):
            yield f"{where}: {limit} narrowed"
    for limit in LOWER_LIMITS:
        if new.get(limit, -math.inf) > old.get(limit, -math.inf):
            yield f"{where}: {limit} narrowed"
    for keyword in ("pattern", "format"):
        if keyword in new and new[keyword] != old.get(keyword):
            yield f"{where}: {keyword} narrowed"
    before, after = _values(old), _values(new)
    if after is not None and (before is None or not set(before) <= set(after)):
        yield f"{where}: enum narrowed"
