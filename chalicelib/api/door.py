"""A fundraiser's door."""

from chalicelib.api.paths import E
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings import door, door_list, door_tickets
from chalicelib.service.evenings.door_list import AtTheDoor
from chalicelib.service.responses import Named

route = Routes("Evenings")


@route("GET", E + "/door", Need.HOST)
def read_door(context: Context, evening: str, query: door_list.Search) -> door_list.Door:
    """Read a fundraiser's head count, and find a name."""
    return door_list.read_door(context, evening, query)


@route("POST", E + "/door", Need.HOST)
def check_in(context: Context, evening: str, body: door.Arrival) -> AtTheDoor:
    """Check a guest in. The answer has her table, which no arrival or undo changes in round 1."""
    return door.check_in(context, evening, body)


@route("DELETE", E + "/door/{player}", Need.HOST)
def undo_check_in(context: Context, evening: str, player: str, query: door.Undoing) -> AtTheDoor:
    """Undo a check-in. Her ticket stays."""
    return door.undo_check_in(context, evening, player, query)


@route("POST", E + "/tickets", Need.HOST)
def add_tickets(context: Context, evening: str, body: door_tickets.NewTickets) -> door_tickets.Tickets:
    """Add names to the ticket list. It seats nobody. Safe to repeat."""
    return door_tickets.add_tickets(context, evening, body)


@route("DELETE", E + "/tickets/{player}", Need.HOST)
def remove_ticket(context: Context, evening: str, player: str) -> Named:
    """Take a name off the ticket list."""
    return door_tickets.remove_ticket(context, evening, player)
