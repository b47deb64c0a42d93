"""Every page."""

from chalicelib.web.access import evening_links, links
from chalicelib.web.backups import data
from chalicelib.web.clubs import club, front, home, seasons, settings, setup, site
from chalicelib.web.door import door
from chalicelib.web.evenings import evening, new_evening
from chalicelib.web.finals import final
from chalicelib.web.honours import awards, pictures, records
from chalicelib.web.imports import imports
from chalicelib.web.money import books, prizes
from chalicelib.web.play import board, cards, own_card, results, scorer
from chalicelib.web.roster import leaving, player_edit, roster
from chalicelib.web.schedule import all_nights, members, schedule
from chalicelib.web.shell import assets
from chalicelib.web.standings import standings

_MODULES = (
    assets,
    links,
    evening_links,
    front,
    site,
    home,
    club,
    setup,
    settings,
    seasons,
    roster,
    player_edit,
    leaving,
    evening,
    new_evening,
    results,
    cards,
    own_card,
    scorer,
    board,
    standings,
    final,
    prizes,
    books,
    schedule,
    all_nights,
    members,
    door,
    awards,
    records,
    pictures,
    imports,
    data,
)
PAGES = [route for module in _MODULES for route in module.route]
