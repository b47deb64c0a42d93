"""Style, scripts and the icon. One version covers them all, and it is part of the path.

So browsers may keep everything for good.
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
    for path in sorted(_STATIC.glob("[!.]*")):
        if path.suffix in _TYPES:
            files[path.name] = Reply(path.read_bytes(), _TYPES[path.suffix])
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


@route("GET", "/assets/{version}/{file}", Need.NOTHING, unlimited=True)
def versioned_asset(version: str, file: str) -> Reply:
    if file not in _files():
        raise NotFound("There is nothing at this address.")
    caching = _FOR_GOOD if version == assets_version() else _ASK_AGAIN
    # The scorer's service worker looks after a page that is outside its own folder.
    return replace(_files()[file], headers=caching | {"Service-Worker-Allowed": "/"})


# A route for each folder, since API Gateway allows one parameter name at each level of a path.
