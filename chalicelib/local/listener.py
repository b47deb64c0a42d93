"""waitress with limits that suit a laptop: no client can use up its connections, files or disk."""

import socket
import sys
import uuid
from contextlib import suppress
from typing import Any

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask

from chalicelib.gateway.problems import PROBLEM_JSON, Failure
from chalicelib.local import heavy

MAX_CONNECTIONS = 500  # Windows can watch 512 sockets
FILES_A_CONNECTION = 2  # its socket, and a long body or answer that waits on disk
SPARE_FILES = 64  # the store, templates and workbook readers
# Well past what the app takes: a browser shows the app's refusal only if its upload was read to the end.
MAX_BODY_BYTES = 32 << 20
MAX_HEADER_BYTES = 128 << 10
SILENT_SECONDS = 30
_TOO_LARGE = {
    413: "This is far too large. A file can be at most 4 MB.",
    431: f"An address and its headers can be at most {MAX_HEADER_BYTES >> 10} KB.",
}


class _Refusal(ErrorTask):
    """What waitress turns down itself is problem+json too."""

    def execute(self) -> None:
        request: Any = self.request
        error = request.error
        detail = _TOO_LARGE.get(error.code, "This is not an HTTP request that can be served.")
        failure = Failure(title=error.reason, status=error.code, detail=detail, request_id=str(uuid.uuid4()))
        body = failure.model_dump_json().encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", PROBLEM_JSON), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Connection(HTTPChannel):
    error_task_class = _Refusal

    def send_continue(self) -> None:
        # waitress would invite a body that it has refused already.
        if self.request and not self.request.error:
            super().send_continue()


class Listener(TcpWSGIServer):
    """When it is full, a new connection takes the place of the one that has been silent for longest."""

    channel_class = _Connection
    active_channels: Any  # connections by socket number; the stubs say otherwise

    def __init__(self, application: Any, bound: socket.socket, proxy: str | None, prefix: str) -> None:
        """Only the `proxy` may say whose request it passes on. It may leave `prefix` on a path."""
        trust: Any = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}
        self._room = _room_for_connections()
        settings = Adjustments(
            sockets=[bound],
            threads=8 + heavy.PLACES,
            url_prefix=prefix,
            **trust,
            connection_limit=self._room + 3,  # waitress counts two sockets of its own
            channel_timeout=SILENT_SECONDS,
            cleanup_interval=5,
            max_request_body_size=MAX_BODY_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
            inbuf_overflow=64 << 10,
            asyncore_use_poll=True,
            ident="bunco",
            clear_untrusted_proxy_headers=False,  # behind a proxy, X-Forwarded-Proto makes cookies Secure
        )
        about: Any = (bound.family, bound.type, bound.proto, bound.getsockname())
        super().__init__(application, _sock=bound, adj=settings, sockinfo=about, bind_socket=False)

    def readable(self) -> bool:
        return super().readable() and (len(self.active_channels) < self._room or bool(self._waiting()))

    def handle_accept(self) -> None:
        waiting = self._waiting()
        # Accept first: a socket that took over a closed one's number would be handed its events.
        super().handle_accept()
        if waiting and len(self.active_channels) > self._room:
            min(waiting, key=lambda connection: connection.last_activity).handle_close()

    def _waiting(self) -> list[HTTPChannel]:
        """The connections for which no request is being served."""
        return [connection for connection in list(self.active_channels.values()) if not connection.requests]


def _room_for_connections() -> int:
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = SPARE_FILES + FILES_A_CONNECTION * MAX_CONNECTIONS
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MAX_CONNECTIONS
    with suppress(ValueError, OSError):  # macOS starts a program at 256, and lets it ask for more
        raised = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, ceiling))
        allowed = raised
    return max(8, (allowed - SPARE_FILES) // FILES_A_CONNECTION)
