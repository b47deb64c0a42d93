"""Style, scripts and the icon. One version covers them all, and it is part of the path.

A module's relative imports thus carry the version too, and browsers may keep everything for good.
"""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from chalicelib.core.errors import NotFound
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need

route = Routes()
_STATIC = Path(__file__).parents[1] / "static"
_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}
_ASK_AGAIN = {"Cache-Control": "public, no-cache"}


@cache
def _files() -> dict[str, Reply]:
    files = {}
    for path in sorted(_STATIC.rglob("[!.]*")):
        if path.suffix in _TYPES:
            files[path.relative_to(_STATIC).as_posix()] = Reply(path.read_bytes(), _TYPES[path.suffix])
    return files


@cache
def assets_version() -> str:
    digest = hashlib.sha256()
    for name, file in _files().items():
        digest.update(name.encode() + hashlib.sha256(file.body).digest())
    return digest.hexdigest()[:10]


def asset_path(name: str) -> str:
    if name not in _files():
        raise KeyError(name)
    return f"/assets/{assets_version()}/{name}"


def assets_in(folder: str) -> list[str]:
    return [name for name in _files() if name.startswith(f"{folder}/")]


@route("GET", "/assets/{version}/{file}", Need.NOTHING)
def versioned_asset(version: str, file: str) -> Reply:
    return _serve(file, version)


# A route for each folder, since API Gateway allows one parameter name at each level of a path.
@route("GET", "/assets/{version}/shared/{file}", Need.NOTHING)
def shared_module(version: str, file: str) -> Reply:
    return _serve(f"shared/{file}", version)


@route("GET", "/assets/{version}/board/{file}", Need.NOTHING)
def board_module(version: str, file: str) -> Reply:
    return _serve(f"board/{file}", version)


@route("GET", "/assets/{version}/scorer/{file}", Need.NOTHING)
def scorer_module(version: str, file: str) -> Reply:
    reply = _serve(f"scorer/{file}", version)
    # The service worker looks after a page that is outside its own folder.
    return replace(reply, headers=reply.headers | {"Service-Worker-Allowed": "/"})


def _serve(name: str, version: str) -> Reply:
    if name not in _files():
        raise NotFound("There is nothing at this address.")
    return replace(_files()[name], headers=_FOR_GOOD if version == assets_version() else _ASK_AGAIN)
