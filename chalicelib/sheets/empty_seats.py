"""Words such as Bye, which may stand for an empty seat."""

from collections.abc import Iterable
from functools import cache

from chalicelib.core.names import match_key
from chalicelib.game.limits import GHOST
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import NAME_FIELDS, Row

_LIKELY = {"bye", "dummy", "empty", "empty seat", "nobody", "none", "vacant", "phantom", "n/a"}


def empty_the_seats(rows: list[Row], roster: Iterable[str], answers: Answers) -> list[Problem]:
    """Each such word is asked about once. Meanwhile it is read as a ghost, so that nothing else is asked."""
    key = cache(lambda text: match_key(text).rstrip("0123456789 #"))
    empty = set(map(key, answers.empty_seat))
    people = [*roster, *answers.new_player, *(pair.partition("::")[0] for pair in answers.same)]
    words = empty | (_LIKELY - set(map(key, people)))
    questions: dict[str, Problem] = {}
    for row in rows:
        for field in NAME_FIELDS:
            text = row.cells.get(field)
            if not text or key(text) not in words or row.header.exported or row.has("last_name"):
                continue
            if key(text) not in empty and key(text) not in questions:
                fix = "Say that it is an empty seat, or that it is a new player."
                questions[key(text)] = row.problem(
                    field, f"Is “{text}” an empty seat?", fix, kind="empty_seat"
                )
            row.cells[field] = GHOST
    return list(questions.values())
