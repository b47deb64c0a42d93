"""The rows of a standings table. A template escapes every number, which was most of a page's time."""

from collections.abc import Mapping
from html import escape

from markupsafe import Markup

from chalicelib.club.ranking import BoardPlace, PlayerLine
from chalicelib.service.evenings.live import Live
from chalicelib.service.standings.standings import Standings


def league_rows(
    table: Standings | Live,
    club_url: str | None,
    movement: Mapping[str, int | None] | None,
    me: str | None,
    ties: bool,
) -> Markup:
    places = {place.id: place for place in table.boards.most_wins}
    period = f"?period={table.period}" if isinstance(table, Standings) else ""
    rows = []
    for line in table.players:
        link = f"{club_url}/players/{line.id}{period}" if club_url else None
        cells = [
            '<tr class="mine">' if line.id == me else "<tr>",
            f"<td>{_rank(places.get(line.id))}</td>",
            f'<th scope="row" class="name">{_name(line, link, line.id == me)}</th>',
            f"<td><b>{line.wins:d}</b></td><td>{line.buncos:d}</td><td>{line.losses:d}</td>",
        ]
        if movement:
            cells.append(f"<td>{_moved(movement.get(line.id, 0))}</td>")
        if ties:
            cells.append(f"<td>{line.ties:d}</td>")
        cells.append(f"<td>{line.win_rate:.1f}%</td><td>{line.evenings:d}</td>")
        cells.append(f"<td>{line.mini_buncos:d}</td><td>{line.points:d}</td></tr>")
        rows.append("".join(cells))
    return Markup("\n".join(rows))


def _rank(place: BoardPlace | None) -> str:
    if place is None:
        return "–"
    return f"{place.rank:d}=" if place.tied else f"{place.rank:d}"


def _name(line: PlayerLine, link: str | None, is_me: bool) -> str:
    name = escape(line.name)
    if link:
        name = f'<a href="{escape(link)}">{name}</a>'
    if line.sub:
        name += ' <span class="tag">sub</span>'
    if is_me:
        name += ' <span class="tag mine">you</span>'
    return name


def _moved(places: int | None) -> str:
    if places is None:
        return "new"
    if places > 0:
        return f'<span class="up" role="img" aria-label="up {places:d}">▲ {places:d}</span>'
    if places < 0:
        return f'<span class="down" role="img" aria-label="down {-places:d}">▼ {-places:d}</span>'
    return "–"
