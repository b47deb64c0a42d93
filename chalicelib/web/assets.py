"""Style, scripts and the icon. Their links carry a hash, so browsers may keep them for good."""

from functools import cache
from pathlib import Path

from chalicelib.core.errors import NotFound
from chalicelib.core.versions import etag_of
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need

route = Routes()
_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, Reply]:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    paths = [path for path in (Path(__file__).parent / "static").iterdir() if path.suffix in _TYPES]
    return {path.name: Reply(path.read_bytes(), _TYPES[path.suffix], headers=headers) for path in paths}


@cache
def asset_path(name: str) -> str:
    return f"/static/{name}?v={etag_of(_files()[name].body)[1:9]}"


@route("GET", "/static/{file}", Need.NOTHING)
def asset(file: str) -> Reply:
    if file not in _files():
        raise NotFound("There is nothing at this address.")
    return _files()[file]
