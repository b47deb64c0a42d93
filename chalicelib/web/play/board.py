"""The TV board: the round under way, the final, or the winners once the evening is closed."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

from chalicelib.club.finals import Final
from chalicelib.club.ranking import BoardPlace, Boards, boards, leaders
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import money
from chalicelib.game.limits import GHOST
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import rounds_begun, seated_final
from chalicelib.service.finals.views import final_view
from chalicelib.service.money.cash import currency_of
from chalicelib.service.money.prizes import read_prizes
from chalicelib.service.play.live import Live, live_tag, read_live, settlement
from chalicelib.service.play.progress import tables_in_words
from chalicelib.store import kinds
from chalicelib.web.shell.assets import assets_version
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import page

route = Routes()
MOST_TABLE_CARDS = 6  # with more, a player finds her seat faster by name
MOST_NAMES_ON_A_SCREEN = 40
MOST_TABLES_NAMED = 8


class Seat(NamedTuple):
    name: str
    label: str  # table and team, such as 12A
    playing: bool


class Lead(NamedTuple):
    category: str
    title: str
    value: float
    names: list[str]


class Raised(NamedTuple):
    sum: str
    cause: str | None


@cache
def board_version() -> str:
    """A TV that is on during an upgrade reloads when this changes."""
    templates = sorted((Path(__file__).parent / "templates").glob("board*.html"))
    return etag_of((assets_version(), [path.read_bytes() for path in templates])).strip('"')


def _tag(call: Call, context: Context, evening: str) -> str:
    paid = None
    if context.evening(evening).fundraiser:  # the TV shows what it has raised
        paid = context.docs.revision(kinds.cash(context.generation, evening))
    return live_tag(context, evening, board_version(), paid)


@route("GET", E + "/board", Need.FOLLOW, tag=_tag)
def board(call: Call, context: Context, evening: str) -> Reply:
    stored = context.evening(evening)
    final = seated_final(context, evening)
    if stored.closed:
        sheet = read_prizes(context, evening)
        template = "board_closed.html"
        shown: dict[str, object] = {"sheet": sheet, "leads": _leads(boards(sheet.players))}
    elif final and _has_the_floor(context, evening, final):
        template, shown = "board_final.html", {}
    else:
        template = "board_open.html"
        shown = _round(read_live(context, evening))
    shown |= {"evening": stored, "version": board_version(), "as_many_as_fit": _as_many_as_fit}
    shown["final"] = final_view(context, evening, final) if final else None
    shown["crowned"] = final and final.places() and template != "board_final.html"
    shown["raised"] = _raised(context, evening) if stored.fundraiser else None
    return page(call, context, template, None, **shown)


def _has_the_floor(context: Context, evening_id: str, final: Final) -> bool:
    """A championship may be seated early, and the room needs its seats when another round begins."""
    if final.period is None or rounds_begun(context, evening_id) <= final.after_rounds:
        return True
    return final.places() is None and any(any(table.scores) for table in final.tables.values())


def _raised(context: Context, evening_id: str) -> Raised | None:
    settled = settlement(context, evening_id)
    if settled.raised_cents <= 0:
        return None
    return Raised(
        money(settled.raised_cents, currency_of(context, context.evening(evening_id))), settled.cause
    )


def _round(live: Live) -> dict[str, object]:
    names = {person.id: person.name for person in live.people}
    return {
        "live": live,
        "names": names,
        "joining": [names[player] for player in live.joining],
        "waiting_for": _waiting_for(live),
        "screens": [] if live.played_out else _screens(live),
        "leads": _leads(live.boards),
    }


def _waiting_for(live: Live) -> str:
    if live.played_out:
        return "The winners are next"
    if live.on_paper:
        return "Mark your own card" if live.begun else "Take your seats"
    if not live.seating:
        return "Waiting for players"
    if not live.begun:
        return "Take your seats"
    if not live.still_out:
        return "All tables are in"
    if len(live.still_out) == len(live.seating):
        return "All tables playing"
    if len(live.still_out) > MOST_TABLES_NAMED:
        return f"{len(live.still_out)} tables still out"
    return f"Still out: {tables_in_words(live.still_out)}"


def _screens(live: Live) -> list[list[Seat]]:
    """Everyone's seat by name, spread evenly over as few screens as hold them."""
    if len(live.seating) <= MOST_TABLE_CARDS:
        return []
    places = {}
    for seats in live.seating:
        playing = seats.table in live.still_out
        for team, players in (("A", seats.a), ("B", seats.b)):
            places.update(dict.fromkeys(players, (f"{seats.table}{team}", playing)))
    places.pop(GHOST, None)
    seated = [Seat(person.name, *places[person.id]) for person in live.people if person.id in places]
    count = ceil(len(seated) / MOST_NAMES_ON_A_SCREEN)
    return [seated[len(seated) * i // count : len(seated) * (i + 1) // count] for i in range(count)]


def _leads(tonight: Boards) -> list[Lead]:
    return [
        _lead("most_wins", "Most wins", tonight.most_wins),
        _lead("most_buncos", "Most buncos", tonight.most_buncos),
        _lead("most_losses", "Most losses", tonight.most_losses),
    ]


def _lead(category: str, title: str, places: Sequence[BoardPlace]) -> Lead:
    return Lead(category, title, places[0].value if places else 0, [place.name for place in leaders(places)])


def _as_many_as_fit(names: list[str], letters: int) -> list[str]:
    """The names that fit in so many letters, and at least one; then how many are left."""
    for index, name in enumerate(names):
        letters -= len(name) + len(", ")
        if letters < 0 and index > 0:
            return [*names[:index], f"and {len(names) - index} more"]
    return names
