"""A fundraiser's door."""

from chalicelib.api.paths import E
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.door import door, tickets
from chalicelib.service.door.door import AtTheDoor
from chalicelib.service.responses import Named

route = Routes("Evenings")


@route("GET", E + "/door", Need.HOST)
def read_door(context: Context, evening: str, query: door.Search) -> door.Door:
    """Read a fundraiser's head count, and find a name."""
    return door.read_door(context, evening, query)


@route("POST", E + "/door", Need.HOST)
def check_in(context: Context, evening: str, body: door.Arrival) -> AtTheDoor:
    """Check a guest in. The answer has her table, which no arrival or undo changes in round 1."""
    return door.check_in(context, evening, body)


@route("DELETE", E + "/door/{player}", Need.HOST)
def undo_check_in(context: Context, evening: str, player: str, query: door.Undoing) -> AtTheDoor:
    """Undo a check-in. Her ticket stays."""
    return door.undo_check_in(context, evening, player, query)


@route("POST", E + "/tickets", Need.HOST)
def add_tickets(context: Context, evening: str, body: tickets.NewTickets) -> tickets.Tickets:
    """Add names to the ticket list. It seats nobody. Safe to repeat."""
    return tickets.add_tickets(context, evening, body)


@route("DELETE", E + "/tickets/{player}", Need.HOST)
def remove_ticket(context: Context, evening: str, player: str) -> Named:
    """Take a name off the ticket list."""
    return tickets.remove_ticket(context, evening, player)
