"""Put the three handlers together. Lambda, the laptop server and the tests all start here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chalice.app import DynamoDBEvent, Rate

from chalicelib import api
from chalicelib.api.meta import openapi_document
from chalicelib.gateway.app import Gateway
from chalicelib.runtime import Runtime
from chalicelib.web.routes import PAGES
from chalicelib.web.shell.reference import reference_routes
from chalicelib.web.shell.render import error_page
from chalicelib.workers.redrive import heal_from_environment
from chalicelib.workers.stream import handle_records

Handler = Callable[[Any, Any], Any]


class Application(NamedTuple):
    app: Gateway
    stream: Handler
    heal: Handler


def build(runtime: Runtime) -> Application:
    app = Gateway(runtime, [*api.ROUTES, *PAGES, *reference_routes(openapi_document)], error_page)

    def stream(event: DynamoDBEvent) -> object:
        return handle_records(runtime, event.to_dict()["Records"])

    def heal(event: Any) -> object:
        return heal_from_environment(runtime, lambda: event.context.get_remaining_time_in_millis() > 60_000)

    # chalicelib/aws/stack.json gives the mapping its real ARN, its filter and its retries.
    on_record = app.on_dynamodb_record(stream_arn="set-by-the-stack", starting_position="TRIM_HORIZON")
    return Application(app, on_record(stream), app.schedule(Rate(15, Rate.MINUTES))(heal))
