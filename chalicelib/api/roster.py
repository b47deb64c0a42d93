"""The roster."""

from chalicelib.api.paths import C, P
from chalicelib.club.contacts import Contact
from chalicelib.gateway.call import Call
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import contacts, deleting, mentions, merges, people, players
from chalicelib.service.roster.players import PlayerView
from chalicelib.service.schedule import leaving, replanning

route = Routes("Players")


@route("POST", C + "/players", Need.ORGANISE)
def add_players(context: Context, body: players.NewPlayers) -> players.Players:
    """Add players. The answer is in the same order; a known name or external id gives its id."""
    added = people.add_people(context, body.players)
    return players.Players(players=added, warnings=replanning.read_crowding(context).warnings)


@route("GET", C + "/players", Need.VIEW)
def list_players(context: Context, query: players.PlayerSearch) -> players.PlayerList:
    """List the roster, or look up an external id."""
    return players.list_players(context, query)


@route("GET", P, Need.VIEW)
def read_player(context: Context, player: str) -> PlayerView:
    """Read a player."""
    return players.read_player(context, player)


@route("PATCH", P, Need.ORGANISE)
def edit_player(context: Context, player: str, body: players.PlayerEdit) -> PlayerView:
    """Rename a player, or make her a member, a sub or retired."""
    return players.edit_player(context, player, body)


@route("POST", P + "/merge", Need.ORGANISE)
def merge_player(context: Context, player: str, body: merges.Merge) -> PlayerView:
    """Count this player's results for another. Refused if both played at once."""
    return merges.merge_players(context, player, body.into, body.keeps_standing)


@route("DELETE", P + "/merge", Need.ORGANISE)
def undo_merge(context: Context, player: str, query: merges.Owners) -> PlayerView:
    """Undo a merge. 409 `whose_scores` until you have said whose any later scores are."""
    return merges.undo_merge(context, player, query)


@route("GET", P + "/since-merge", Need.ORGANISE)
def list_scores_since_merge(context: Context, player: str) -> merges.SinceMerge:
    """List the evenings to ask about before a merge is undone."""
    return merges.since_merge(context, player)


@route("GET", P + "/spellings", Need.ORGANISE)
def read_spellings(context: Context, player: str) -> players.Spellings:
    """Read the other names by which an import knows a player."""
    return players.read_spellings(context, player)


@route("PATCH", P + "/spellings", Need.ORGANISE)
def edit_spellings(context: Context, player: str, body: players.SpellingsEdit) -> players.Spellings:
    """Remember or forget such names."""
    return players.edit_spellings(context, player, body)


@route("DELETE", P, Need.ORGANISE)
def delete_player(context: Context, player: str) -> PlayerView:
    """Delete a player whom nothing names, and answer with who she was. Otherwise 409 says what names her."""
    deleted = players.read_player(context, player)
    deleting.delete_player(context, player)
    return deleted


@route("GET", P + "/ties", Need.ORGANISE)
def read_ties(context: Context, player: str) -> leaving.Ties:
    """Read all that hangs on her, before she retires or is erased."""
    return leaving.read_ties(context, player)


@route("GET", P + "/erase", Need.ORGANISE)
def read_mentions(context: Context, player: str) -> mentions.Mentions:
    """Read the typed words that seem to name her, which erasing her does not change."""
    return mentions.read_mentions(context, player)


@route("POST", P + "/erase", Need.ORGANISE)
def erase_player(context: Context, player: str, body: players.Leaving) -> PlayerView:
    """Erase a person's names for good, or one merged spelling. Results stay, under a stand-in name."""
    return players.erase_player(context, player, body.replaced_by)


@route("GET", P + "/contact", Need.MEMBER)
def read_contact(context: Context, player: str) -> Contact:
    """Read a player's phone, email and address."""
    return contacts.read_contact(context, player)


@route("PATCH", P + "/contact", Need.ORGANISE)
def edit_contact(context: Context, player: str, body: contacts.ContactEdit, if_match: str | None) -> Contact:
    """Change or remove a player's phone, email or address."""
    return contacts.edit_contact(context, player, body, if_match or "*")


@route("GET", C + "/contacts", Need.MEMBER)
def list_contacts(context: Context) -> contacts.ContactList:
    """List everyone's phone, email and address."""
    return contacts.list_contacts(context)


@route("GET", C + "/evenings/{evening}/contacts", Need.INSIDE)
def list_contacts_for_host(context: Context, evening: str) -> contacts.ContactList:
    """List the same contacts with the key of this evening's host."""
    context.evening(evening)
    return contacts.list_contacts(context)


@route("POST", C + "/people-sheet", Need.ORGANISE, takes="application/octet-stream")
def read_people_sheet(call: Call) -> people.Understood:
    """Read a sheet of people, and store nothing. Send the answer's `players` to add them."""
    return people.understand_sheet(call.raw)
