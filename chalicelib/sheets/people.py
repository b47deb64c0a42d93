"""Match the names in a sheet to each other and to the roster, and question those in doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.core.lookalikes import Lookalikes, Namesakes
from chalicelib.core.names import (
    checked_name,
    checked_new_name,
    first_name_first,
    match_key,
    person_key,
    tidy,
)
from chalicelib.game.limits import GHOST
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import NAME_FIELDS, NAME_FIX, UNDATED, Row

_NUMBERED_GHOST = re.compile(r"\(?ghost ?#?[0-9]*\)?")
LONGEST_CHAIN = 20
Uses = dict[str, list[tuple[Row, str]]]


def match_names(rows: list[Row], roster: Iterable[str], answers: Answers) -> list[Problem]:
    """Leaves one spelling for each person in the rows, and GHOST for a ghost.

    `roster` is the players' names, or a mapping from each of their spellings to the name.
    """
    spellings = dict(roster) if isinstance(roster, Mapping) else {name: name for name in roster}
    known = set(spellings.values())
    uses = _respell(rows, spellings, answers)
    if len(uses) > 2 * MAX_PLAYERS:
        raise TooLarge(
            f"This sheet names {len(uses):,} people; a club can have at most {MAX_PLAYERS:,} players."
        )
    _refuse_unfit_names(uses, known)
    if answers.new_players == "accept":
        return []
    return _questions(uses, spellings, answers)


def answered_names(answers: Answers) -> dict[str, str]:
    """Each name that she has answered for, and the name at the end of her answers."""
    pairs = dict(map(_pair, answers.same))
    instead = {person_key(wrong): right for wrong, right in pairs.items()}
    return {tidy(wrong): _followed(wrong, instead) for wrong in pairs}


def _followed(name: str, instead: dict[str, str]) -> str:
    passed: list[str] = []
    while (key := person_key(name)) in instead:
        if key in passed:  # answers that go round in a ring all mean one person
            return instead[min(passed[passed.index(key) :])]
        if len(passed) == LONGEST_CHAIN:
            raise Impossible("These answers lead on and on. Match each name to the player herself.", "same")
        passed.append(key)
        name = instead[key]
    return name


def _questions(uses: Uses, spellings: dict[str, str], answers: Answers) -> list[Problem]:
    known, accepted = set(spellings.values()), set(map(person_key, answers.new_player))
    new = [name for name in uses if name not in known]
    candidates = [*sorted(spellings), *new]
    lookalikes, namesakes = Lookalikes(candidates), Namesakes(candidates)
    standing = {name: (len(used), -position) for position, (name, used) in enumerate(uses.items())}
    sittings = cache(lambda name: _sittings(uses.get(name, [])))

    def likely_for(name: str) -> list[str]:
        nicknamed = [
            o for o in namesakes.of(name) if sittings(name).isdisjoint(sittings(spellings.get(o, o)))
        ]
        close = [*lookalikes.of(name), *lookalikes.of(first_name_first(name)), *nicknamed]
        people = dict.fromkeys(other if other in uses else spellings[other] for other in close)
        # Of two new names the rarer is the suspect, unless both played at once.
        return [
            other
            for other in people
            if other in known
            or (standing[other] > standing[name] and sittings(name).isdisjoint(sittings(other)))
        ]

    # Our own exports name each player as she is on a roster.
    typed = [name for name in new if not all(row.header.exported for row, _ in uses[name])]
    suspects = {
        name: likely for name in typed if person_key(name) not in accepted and (likely := likely_for(name))
    }
    problems = []
    for name, likely in suspects.items():
        # A name that is in doubt itself is offered last, after whom it probably means.
        meant = [each for other in likely for each in suspects.get(other, [other])]
        offered = sorted(dict.fromkeys(meant + likely), key=suspects.__contains__)
        problems += _question(name, uses[name], offered[:5])
    return problems


def _respell(rows: list[Row], spellings: dict[str, str], answers: Answers) -> Uses:
    key, turned = cache(match_key), cache(person_key)
    known, accepted = set(spellings.values()), set(map(turned, answers.new_player))
    names = sorted(known, reverse=True)
    spelling = {turned(each): name for each, name in spellings.items() if turned(each) not in accepted}
    spelling |= {turned(name): name for name in names} | {key(name): name for name in names} | {GHOST: GHOST}
    instead = {turned(wrong): right for wrong, right in answered_names(answers).items()}
    uses: Uses = defaultdict(list)
    for row in rows:
        row.read_names()
        for field, typed in row.names.items():
            name = instead.get(turned(typed), typed)
            if key(name) not in spelling and not row.header.exported and _NUMBERED_GHOST.fullmatch(key(name)):
                name = GHOST
            if name not in known:  # a roster may hold two names with one key, and each means its own player
                # An export names each player in one way, so there "Lee, Ann" is not Ann Lee.
                same = key(name) if row.header.exported and not known else turned(name)
                name = spelling.get(key(name)) or spelling.setdefault(same, name)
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
    return {
        (
            row.when,
            row.text("year") or (row.when == UNDATED and row.header),
            row.text("game"),
            row.text("round"),
        )
        for row in own
    }


def _question(name: str, used: list[tuple[Row, str]], likely: list[str]) -> list[Problem]:
    message = f"“{name}” is new, and close to {' and '.join(likely)}."
    fix = f"Change it to {likely[0]}, or confirm that this is a new player."
    problems = [row.problem(field, message, fix, *likely, kind="name").but(value=name) for row, field in used]
    # Read on as if it were mended, so that one slip is not reported as several.
    for row, field in used:
        row.names[field], row.in_doubt = likely[0], True
    return problems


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
