"""Which players a document names, whatever its kind."""

from collections.abc import Collection, Iterator

from chalicelib.core.model import Model


def mentioned(document: Model, players: Collection[str]) -> set[str]:
    return {text for text in _texts(document) if text in players}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Model):
        yield from _texts(list(vars(value).values()))
    elif isinstance(value, dict):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple | set | frozenset):
        for part in value:
            yield from _texts(part)
