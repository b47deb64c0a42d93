"""The pages. Each calls the same service function as its API route."""

from chalicelib.web import (
    assets,
    board,
    cards,
    club,
    evening,
    front,
    imports,
    links_page,
    new_evening,
    prizes,
    results,
    roster,
    scorer,
    scorer_link,
    seasons,
    settings,
    standings,
    table,
)

_MODULES = (
    front,
    assets,
    club,
    links_page,
    standings,
    roster,
    settings,
    seasons,
    imports,
    new_evening,
    evening,
    scorer_link,
    prizes,
    results,
    board,
    scorer,
    table,
    cards,
)
ROUTES = [route for module in _MODULES for route in module.route]
