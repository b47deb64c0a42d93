"""The rows of a standings table. A template escapes every number, which was most of a page's time."""

from collections.abc import Container, Mapping, Sequence
from html import escape

from markupsafe import Markup

from chalicelib.club.ranking import BoardPlace, PlayerLine
from chalicelib.core.wording import rank_mark


def columns_kept(lines: Sequence[PlayerLine]) -> set[str]:
    """Of those that not every club has. A column of noughts is left out."""
    return {name for name in ("ties", "mini_buncos", "points") if any(getattr(line, name) for line in lines)}


def has_thousands(lines: Sequence[PlayerLine]) -> bool:
    return any(line.wins > 999 or line.losses > 999 for line in lines)


def league_rows(
    lines: Sequence[PlayerLine],
    places: Sequence[BoardPlace],
    link: str | None,
    movement: Mapping[str, int | None] | None,
    me: str | None,
    kept: Container[str],
    only_in: Mapping[str, str],
) -> Markup:
    """`link` is the address of a player's page, with a * for her id."""
    place_of = {place.id: place for place in places}
    rows = []
    for line in lines:
        cells = [
            _opening(line.id == me, only_in.get(line.id, "")),
            f"<td>{_rank(place_of.get(line.id))}</td>",
            f'<th scope="row" class="name">{_name(line, link, line.id == me)}</th>',
            f"<td><b>{line.wins:d}</b></td><td>{line.buncos:d}</td><td>{line.losses:d}</td>",
        ]
        if movement:
            cells.append(f"<td>{_moved(movement.get(line.id, 0))}</td>")
        if "ties" in kept:
            cells.append(f"<td>{line.ties:d}</td>")
        cells.append(f"<td>{line.win_rate:.1f}%</td><td>{line.evenings:d}</td>")
        if "mini_buncos" in kept:
            cells.append(f"<td>{line.mini_buncos:d}</td>")
        if "points" in kept:
            cells.append(f"<td>{line.points:d}</td>")
        rows.append("".join(cells) + "</tr>")
    return Markup("\n".join(rows))


def _opening(is_me: bool, medium: str) -> str:
    classes = f"mine {medium}".strip() if is_me else medium
    return f'<tr class="{classes}">' if classes else "<tr>"


def _rank(place: BoardPlace | None) -> str:
    return rank_mark(place.rank, place.tied) if place else "–"


def _name(line: PlayerLine, link: str | None, is_me: bool) -> str:
    name = escape(line.name)
    if link:
        address = link.replace("*", line.id)
        name = f'<a href="{escape(address)}">{name}</a>'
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
