"""The numbers of a standings row. A template would escape each one, which is most of a long table's time."""

from markupsafe import Markup

from chalicelib.club.ranking import PlayerLine


def title_cells(line: PlayerLine) -> Markup:
    return Markup(f"<td><b>{line.wins:d}</b></td><td>{line.buncos:d}</td><td>{line.losses:d}</td>")


def minor_cells(line: PlayerLine) -> Markup:
    counts = f"<td>{line.evenings:d}</td><td>{line.mini_buncos:d}</td><td>{line.points:d}</td>"
    return Markup(f"<td>{line.win_rate:.1f}%</td>{counts}")
