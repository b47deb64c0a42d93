"""One HTTP answer, and the headers that every answer gets."""

from dataclasses import dataclass, field
from typing import Any

from chalice.app import Response

from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of, matches
from chalicelib.gateway.call import Call
from chalicelib.service.responses import File, Stored

JSON = "application/json"

BYTES = "application/octet-stream"
# Any origin may call, since only a key in a header, never a cookie, works across origins.
CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After, Content-Disposition, X-Request-Id, X-Server-Time",
}


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    media_type: str = JSON
    status: int = 200
    headers: dict[str, Any] = field(default_factory=dict)


def see_other(address: str, headers: dict[str, str] | None = None) -> Reply:
    headers = (headers or {}) | {"Location": address, "Cache-Control": "no-store"}
    return Reply(status=303, media_type="text/html", headers=headers)


def as_reply(answer: Reply | File | Stored[Model] | Model, status: int) -> Reply:
    if isinstance(answer, Reply):
        return answer
    if isinstance(answer, File):
        return Reply(
            answer.content,
            answer.media_type,
            headers={"Content-Disposition": f'attachment; filename="{answer.name}"'},
        )
    stored = answer if isinstance(answer, Stored) else Stored(answer)
    headers = {"ETag": stored.etag} if stored.etag else {}
    return Reply(stored.value.model_dump_json().encode(), JSON, 201 if stored.created else status, headers)


def finish(reply: Reply, call: Call) -> Response:
    status, body = reply.status, reply.body
    headers = {
        "Content-Type": reply.media_type,
        "Cache-Control": "private, no-cache" if call.reads else "no-store",
        "X-Content-Type-Options": "nosniff",
        "X-Request-Id": call.id,
        "X-Server-Time": str(round(1000 * call.runtime.clock().timestamp())),
        **(CORS if "html" not in reply.media_type else {}),
        **reply.headers,
    }
    if call.reads and status == 200:
        headers["ETag"] = headers.get("ETag") or etag_of(body)
        if matches(call.header("if-none-match") or "", headers["ETag"]):
            status, body = 304, b""
    if call.request.method == "HEAD" and body:
        headers["Content-Length"], body = str(len(body)), b""
    return Response(body=body, headers=dict(headers), status_code=status)
