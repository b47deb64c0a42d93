"""The ticket list: who is expected at a fundraiser. It seats nobody."""

from pydantic import Field

from chalicelib.club.evening import MAX_TICKETS, Evening
from chalicelib.club.roster import name_key, namesakes, with_guests
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.names import Name
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.door.door import check_can_pay, open_door
from chalicelib.service.money.paid import mark_all_paid
from chalicelib.service.responses import Named
from chalicelib.service.roster.players import new_player_id


class NewTickets(Model):
    names: list[Name] = Field(
        min_length=1, max_length=MAX_TICKETS, description="A name that is given twice is two guests."
    )
    paid: Flag = Field(False, description="False takes no mark away.")
    same: list[Id] | None = Field(
        None,
        max_length=MAX_TICKETS,
        description="Which `namesakes` of a 409 are meant. For the others, new guests are made.",
    )


class Tickets(Model):
    tickets: list[Named]


class KnownNames(Conflict):
    def __init__(self, people: list[str]) -> None:
        message = "The club knows some of these names. Say which are the same people."
        super().__init__(message, "same", namesakes=people)
        self.people = people


@act
def add_tickets(context: Context, evening_id: str, wanted: NewTickets) -> Tickets:
    """Whoever is on the list or here already is not doubled, so a longer list can be pasted again."""
    evening = open_door(context, evening_id)
    check_can_pay(evening, wanted.paid)
    holders, new = _holders(context, evening, wanted)
    tickets = list(dict.fromkeys(evening.tickets + holders))
    if len(tickets) > MAX_TICKETS:
        raise Impossible(f"A ticket list can have at most {MAX_TICKETS} names.", "names")
    context.save_roster(with_guests(context.roster, new, "names"))
    context.save_evening(evening_id, evening.but(tickets=tickets))
    if wanted.paid:
        mark_all_paid(context, evening_id, holders)
    return Tickets(tickets=[Named(id=holder, name=context.roster.name(holder)) for holder in holders])


@act
def remove_ticket(context: Context, evening_id: str, player: str) -> Named:
    """Her seat and her paid mark stay."""
    evening = open_door(context, evening_id)
    name, hers = context.roster.player(player).name, context.merges.spellings(player)
    context.save_evening(evening_id, evening.but(tickets=[p for p in evening.tickets if p not in hers]))
    return Named(id=player, name=name)


def _holders(context: Context, evening: Evening, wanted: NewTickets) -> tuple[list[str], dict[str, str]]:
    """An id for each name, and the names of those who are new."""
    known = namesakes(context.roster, context.merges)
    meant = set(map(context.merges.person, [*evening.tickets, *evening.players, *(wanted.same or [])]))
    holders, new, in_doubt = [], {}, []
    for name in wanted.names:
        candidates = known[name_key(name)]
        holder = next((person for person in candidates if person in meant), None)
        if holder:
            candidates.remove(holder)
        else:
            in_doubt += candidates
            holder = new_player_id()
            new[holder] = name
        holders.append(holder)
    if in_doubt and wanted.same is None:
        raise KnownNames(list(dict.fromkeys(in_doubt)))
    return holders, new
