"""The JSON routes, a module a subject. Each is a line over a use case; its docstring is its reference."""

from chalicelib.api import (
    access,
    backups,
    clubs,
    door,
    evenings,
    finals,
    honours,
    imports,
    meta,
    money,
    play,
    roster,
    schedule,
    site,
    standings,
)

_MODULES = (
    clubs,
    access,
    roster,
    evenings,
    play,
    standings,
    finals,
    money,
    schedule,
    door,
    honours,
    imports,
    backups,
    meta,
    site,
)
ROUTES = [route for module in _MODULES for route in module.route]
