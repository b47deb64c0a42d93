"""The JSON routes. Each is a line or two over a service function; its docstring is its reference."""

from chalicelib.api import (
    awards,
    clubs,
    door,
    evenings,
    feed,
    files,
    finals,
    luck,
    meta,
    money,
    night,
    players,
    records,
    replies,
    results,
    schedule,
    standings,
)

ROUTES = [
    route
    for module in (
        clubs,
        players,
        evenings,
        night,
        door,
        replies,
        results,
        schedule,
        standings,
        luck,
        records,
        awards,
        finals,
        money,
        files,
        feed,
        meta,
    )
    for route in module.route
]
