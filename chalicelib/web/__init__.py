"""The pages. Each calls the same service function as its API route."""

from chalicelib.web import (
    assets,
    cards,
    club,
    evening,
    front,
    imports,
    links_page,
    results,
    roster,
    settings,
    standings,
)

_MODULES = (front, assets, club, links_page, standings, roster, settings, imports, evening, results, cards)
ROUTES = [route for module in _MODULES for route in module.route]
