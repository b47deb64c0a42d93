"""The Lambda entry points: `app` for HTTP, `stream` for the table's stream, `heal` on a schedule."""

import logging

from chalicelib import logs
from chalicelib.application import build
from chalicelib.runtime import on_lambda

logs.to_stderr(logging.INFO)
app, stream, heal = build(on_lambda())
