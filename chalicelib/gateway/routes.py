"""A route: its method, path, who may call it, and its view."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from chalicelib.service.access.admission import Need

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Route:
    """A view gets what it names: `context`, `call`, `body`, `query`, `form`, `if_match` or a path's part."""

    method: str
    path: str
    need: Need
    view: Callable[..., Any]
    group: str  # its OpenAPI tag, after which a generated client names a package
    status: int = 200
    takes: str | None = None  # media types, where they are not JSON
    gives: str | None = None
    heavy: bool = False  # a read that takes long enough to hold up others
    unlimited: bool = False  # it costs no more than a refusal, and a room of phones asks for it without a key
    unfinished_club: bool = False  # also serves a club that is not open yet
    key_in_address: bool = False  # the key stays there, for a reader that keeps no cookies
    safe_to_repeat: bool = False  # a form's view that answers with a page or a key, and acts once by itself
    # Takes what the view takes, and gives its ETag more cheaply, so that an unchanged poll skips the view.
    tag: Callable[..., str] | None = None
    without_club: str | None = None  # where a form that deletes the club leads, if the club has gone

    @cached_property
    def wants(self) -> dict[str, Any]:
        parameters = inspect.signature(self.view).parameters.values()
        return {each.name: each.annotation for each in parameters if each.default is each.empty}

    @property
    def is_page(self) -> bool:
        return not self.path.startswith("/v1/")


class Routes:
    def __init__(self, group: str = "") -> None:
        self._group = group
        self._routes: list[Route] = []

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)

    def __call__(
        self, method: str, path: str, need: Need, group: str = "", **more: Any
    ) -> Callable[[View], View]:
        def register(view: View) -> View:
            self._routes.append(Route(method, path, need, view, group or self._group, **more))
            return view

        return register
