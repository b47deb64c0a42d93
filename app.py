"""The Lambda entry points: `app` for HTTP, `stream` for the table's stream, `heal` on a schedule."""

import gc
import logging

# What is loaded here lives as long as the process, so searching it for garbage only slows a cold start.
gc.disable()
try:
    from chalicelib import logs
    from chalicelib.application import build
    from chalicelib.runtime import on_lambda

    logs.to_stderr(logging.INFO)
    app, stream, heal = build(on_lambda())
finally:
    gc.freeze()
    gc.enable()
