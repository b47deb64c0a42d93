"""The Chalice app, made safe for threads, binary bodies and uniform errors."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

from chalice.app import Chalice, Request, Response

from chalicelib import logs
from chalicelib.core.errors import NotFound, Unavailable
from chalicelib.gateway.call import ACCEPT, UNROUTED, Call
from chalicelib.gateway.dispatch import dispatch
from chalicelib.gateway.problems import Failure, WrongMethod, as_problem, failure_of
from chalicelib.gateway.reply import Reply, finish
from chalicelib.gateway.routes import Route
from chalicelib.runtime import Runtime

_request: ContextVar[Request | None] = ContextVar("request", default=None)
SHORT_OF_RESOURCES = "The server is short of open files, memory or disk space. Please try again."
PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-Match, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


class Gateway(Chalice):
    def __init__(
        self, runtime: Runtime, routes: Iterable[Route], error_page: Callable[[Call, Failure], Reply]
    ) -> None:
        super().__init__("bunco", configure_logs=False)
        self.api.binary_types = ["*/*"]
        self._runtime, self._error_page = runtime, error_page
        self._by_path: dict[str, dict[str, Route]] = defaultdict(dict)
        for route in routes:
            self._by_path[route.path][route.method] = route
        for path in self._by_path:
            self.route(path, methods=self._methods(path), content_types=["*/*"])(self._view)

    # Chalice keeps one request for all threads.
    @property
    def current_request(self) -> Request | None:
        return _request.get()

    @current_request.setter
    def current_request(self, request: Request | None) -> None:
        _request.set(request)

    def __call__(self, event: Any, context: Any) -> Any:
        # With binary types, Chalice answers 400 after the view has run unless Accept suits it.
        headers = {name.lower(): value for name, value in (event.get("headers") or {}).items()}
        headers |= {ACCEPT: headers.get(ACCEPT, headers.get("accept", "")), "accept": "*/*"}
        about = event["requestContext"]
        if about["httpMethod"] not in self.routes.get(about["resourcePath"], ()):
            # Chalice's own 405 is not problem+json, so let a view of ours answer.
            about = about | {UNROUTED: about["resourcePath"], "resourcePath": "/", "httpMethod": "GET"}
        return super().__call__(event | {"headers": headers, "requestContext": about}, context)

    def _methods(self, path: str) -> list[str]:
        methods = list(self._by_path[path])
        if "GET" in methods:
            methods.append("HEAD")
        if path.startswith("/v1/"):
            methods.append("OPTIONS")
        return methods

    def _view(self, **_path_parts: str) -> Response:
        assert self.current_request is not None
        call, started = Call(self.current_request, self._runtime), time.perf_counter()
        path = call.request.context["resourcePath"]
        try:
            reply = self._answer(path, call)
        except Exception as error:
            reply = self._failed(call, error)
        finally:
            if not call.reads:
                self._runtime.after_write()
        response = finish(reply, call)
        milliseconds = round(1000 * (time.perf_counter() - started), 1)
        about = {
            "method": call.request.method,
            "route": path,
            "status": response.status_code,
            "ms": milliseconds,
        }
        logs.info("request", request_id=call.id, **about)
        return response

    def _answer(self, path: str, call: Call) -> Reply:
        call.check_host()
        if (target := call.request.context.get(UNROUTED)) is not None:
            if target not in self._by_path:
                raise NotFound("There is nothing at this address.")
            allowed = self._methods(target)
            raise WrongMethod(f"This address takes {', '.join(allowed)}.", allow=allowed)
        if call.request.method == "OPTIONS":
            methods = ", ".join(self._methods(path))
            return Reply(
                status=204, headers=PREFLIGHT | {"Access-Control-Allow-Methods": methods, "Allow": methods}
            )
        return dispatch(self._by_path[path]["GET" if call.reads else call.request.method], call)

    def _failed(self, call: Call, error: Exception) -> Reply:
        cause = Unavailable(SHORT_OF_RESOURCES) if isinstance(error, OSError) else error
        failure = failure_of(cause, call.id)
        if failure.status >= 500:
            logs.failure("request", error, request_id=call.id)
        is_api = "/v1/" in str(call.request.context.get("path"))
        if not is_api and "text/html" in (call.header(ACCEPT) or ""):
            return self._error_page(call, failure)
        return as_problem(failure)
