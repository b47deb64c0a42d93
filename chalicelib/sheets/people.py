"""Match the names in a sheet to each other and to the roster, and question the near misses."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.core.lookalikes import Lookalikes
from chalicelib.core.names import checked_name, checked_new_name, match_key
from chalicelib.game.limits import GHOST
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import NAME_FIX, Row

_NUMBERED_GHOST = re.compile(r"\(?ghost ?#?[0-9]*\)?")
Uses = dict[str, list[tuple[Row, str]]]


def match_names(rows: list[Row], roster: Iterable[str], answers: Answers) -> list[Problem]:
    """Leaves one spelling for each person in the rows, and GHOST for a ghost."""
    known = set(roster)
    uses = _respell(rows, known, answers)
    if len(uses) > 2 * MAX_PLAYERS:
        raise TooLarge(
            f"This sheet names {len(uses):,} people; a club can have at most {MAX_PLAYERS:,} players."
        )
    _refuse_unfit_names(uses, known)
    if answers.new_players == "accept":
        return []
    accepted = set(map(match_key, answers.new_player))
    lookalikes, problems = Lookalikes([*sorted(known), *(name for name in uses if name not in known)]), []
    standing = {name: (len(used), -position) for position, (name, used) in enumerate(uses.items())}
    sittings = cache(lambda name: _sittings(uses[name]))
    for name in (name for name in uses if name not in known and match_key(name) not in accepted):
        # Of two new names the rarer is the suspect, unless both played at once.
        likely = [
            other
            for other in lookalikes.of(name)
            if other in known
            or (standing[other] > standing[name] and sittings(name).isdisjoint(sittings(other)))
        ]
        if likely:
            problems += _question(name, uses[name], likely[:5])
    return problems


def _respell(rows: list[Row], known: set[str], answers: Answers) -> Uses:
    key = cache(match_key)
    spelling = {key(name): name for name in sorted(known, reverse=True)} | {GHOST: GHOST}
    instead = {key(wrong): right for wrong, right in map(_pair, answers.same)}
    uses: Uses = defaultdict(list)
    for row in rows:
        row.read_names()
        for field, typed in row.names.items():
            name = instead.get(key(typed), typed)
            if key(name) not in spelling and not row.header.exported and _NUMBERED_GHOST.fullmatch(key(name)):
                name = GHOST
            if name not in known:  # a roster may hold two names with one key, and each means its own player
                name = spelling.setdefault(key(name), name)
            row.names[field] = name
            uses[name].append((row, field))
    uses.pop(GHOST, None)
    return uses


def _refuse_unfit_names(uses: Uses, known: set[str]) -> None:
    for name in [name for name in uses if name not in known]:
        try:
            checked_new_name(name)
        except ValueError as error:
            for row, field in uses.pop(name):
                del row.names[field]
                row.fault(field, f"{error}.", NAME_FIX)


def _pair(answer: str) -> tuple[str, str]:
    wrong, _, right = answer.partition("::")
    try:
        return wrong, checked_name(right)
    except ValueError as error:
        raise Impossible(f"Write this answer as Mab::Mabel. {error}.", "same") from None


def _sittings(used: list[tuple[Row, str]]) -> set[object]:
    own = (row for row, field in used if not field.startswith(("partner", "opponent")))
    return {(row.when, row.text("game"), row.text("round")) for row in own}


def _question(name: str, used: list[tuple[Row, str]], likely: list[str]) -> list[Problem]:
    message = f"“{name}” is new, and close to {' and '.join(likely)}."
    fix = f"Change it to {likely[0]}, or confirm that this is a new player."
    problems = [row.problem(field, message, fix, *likely, kind="name").but(value=name) for row, field in used]
    # Read on as if it were mended, so that one slip is not reported as several.
    for row, field in used:
        row.names[field], row.in_doubt = likely[0], True
    return problems
