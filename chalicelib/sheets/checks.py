"""The same few checks on whatever was read, whatever its shape.

Each doubt is one question for all its rows.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from statistics import median_high

from chalicelib.core.versions import etag_of
from chalicelib.sheets.columns import spoken_field
from chalicelib.sheets.entries import CardEntry, TableEntry, YearEntry
from chalicelib.sheets.grid import Grid
from chalicelib.sheets.problems import Problem
from chalicelib.sheets.rows import Asking, Row

LONGEST_EVENING = 72  # in rounds
ALIKE = 0.6  # of two nights' scores, for them to be taken for one night
NEARLY_ALL = 0.8  # where only the wins are compared
ENOUGH = 3  # scores, for that to be more than chance
LEAVE_OUT = "You left it out"
SAME_NIGHT = {"skip": "It is the same night: leave it out", "keep": "It is another night"}
_NO_NAME = re.compile(
    r"(the )?(most|best|high(est)?|low(est)?|max|min|top|winners?|"
    r"leaders?|champions?|prizes?|avg|mean|median|count|check|tables?|"
    r"sub(stitute)?s?|guests?|visitors?|players?|tb[acd]|unknown|name|"
    r"x+)\b( (wins|losses|buncos|score|of .*))?[ #:.0-9]*|"
    r".*[:?].*|.*['’]s .+|[\W\d]+|(last|this|previous) (night|month|year|season|time)"
)
_OTHER_ENCODINGS = ("cp1252", "mac_roman", "cp1250", "cp850", "cp1251", "cp1253", "cp1254", "cp1257")
Scores = CardEntry | YearEntry


def leave_out(rows: Iterable[Row]) -> None:
    for row in rows:
        row.skipped, row.problems = LEAVE_OUT, []


def repeated_faults(asking: Asking, rows: list[Row]) -> None:
    """A line that cannot be read and comes again and again is a footer."""
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        if row.problems:
            alike[tuple(text for name, text in row.cells.items() if name != "date" and text)].append(row)
    for texts, same in alike.items():
        if len(same) > 2:
            message = (
                f"“{' '.join(texts)[:80]}” stands in {len(same)} "
                "places, and holds no scores that can be read."
            )
            choices = {"skip": "Leave them all out", "keep": "Ask me about each"}
            if asking.ask(same[0], f"line.{etag_of(texts)[1:9]}", message, choices) != "keep":
                leave_out(same)


def not_players(asking: Asking, groups: Iterable[Sequence[Scores]], known: Container[str]) -> None:
    """A new name that is a word for a summary or a placeholder, or whose figures sum up the others'."""
    uses: dict[str, list[Scores]] = defaultdict(list)
    sums_up: Counter[str] = Counter()
    for entries in groups:
        for entry in entries:
            if entry.name not in known and not entry.row.header.exported:
                uses[entry.name].append(entry)
        last = entries[-1]
        sums_up[last.name] += _sums_up(last, entries[:-1])
    for name, entries in uses.items():
        if _NO_NAME.fullmatch(name.lower()) or sums_up[name] == len(entries):
            choices = {"skip": "It is no player: leave it out", "keep": f"{name} is a player"}
            if (
                asking.ask(entries[0].row, f"player.{etag_of(name)[1:9]}", f"Is “{name}” a player?", choices)
                != "keep"
            ):
                leave_out(row for entry in entries for row in entry.rows)


def _sums_up(last: Scores, others: Sequence[Scores]) -> bool:
    """No player has both the most wins and the most losses, let alone everyone's."""
    if len(others) < ENOUGH or not (last.counts["wins"] and last.counts["losses"]):
        return False
    columns = {name: [entry.counts[name] for entry in others] for name in ("wins", "losses", "buncos")}
    is_longer = _rounds(last) > max(map(_rounds, others))
    return is_longer and any(
        all(last.counts[n] == how(each) for n, each in columns.items()) for how in (max, sum)
    )


def _rounds(entry: Scores) -> int:
    return entry.counts["wins"] + entry.counts["losses"] + entry.counts["ties"]


def out_of_line(asking: Asking, groups: Iterable[Sequence[Scores]]) -> None:
    for entries in groups:
        counted = [entry for entry in entries if not (entry.row.skipped or entry.row.header.exported)]
        lengths = sorted(map(_rounds, counted))
        for entry in counted:
            if slip := _slip(entry, lengths):
                value, row = entry.counts[slip], entry.row
                message = f"{entry.name} has {value:,} {spoken_field(slip)} here, which is far out of line."
                choices = {"keep": "It is right", "skip": "Leave her row out"}
                key = (
                    "figure."
                    + etag_of([row.where, entry.name, row.text("date"), row.text("year"), value])[1:9]
                )
                if asking.ask(row, key, message, choices, cell=slip) == "skip":
                    leave_out(entry.rows)


def _slip(entry: Scores, lengths: list[int]) -> str | None:
    """The count that is to blame. A night's cards are all as long, and a year's keenest are close."""
    rounds, is_card = _rounds(entry), isinstance(entry, CardEntry)
    has_every_round = {"wins", "losses"} <= entry.row.cells.keys()
    most = LONGEST_EVENING if is_card else math.inf
    if len(lengths) >= (ENOUGH if is_card else ENOUGH + 1):
        usual = median_high(lengths) if is_card else lengths[-1 - min(3, len(lengths) // 4)]
        most = min(most, usual * (1.5 if is_card and has_every_round else 3))
    if rounds > most:
        return max(("wins", "losses", "ties"), key=entry.counts.__getitem__)
    return "buncos" if has_every_round and entry.counts["buncos"] > max(rounds, 6) else None


def said_twice(asking: Asking, nights: dict[object, list[CardEntry | TableEntry]]) -> None:
    """Dice do not give most of a room the same scores twice. A month's scores may be those of its night."""
    earlier: dict[object, list[object]] = defaultdict(list)
    firsts = [entries[0].row for entries in nights.values()]
    dated = {row.when.day.replace(day=1): row for row in firsts if not row.is_month}
    for night, entries in nights.items():
        row, scores = entries[0].row, {gist(entry) for entry in entries if not entry.row.skipped}
        votes = Counter(other for score in scores for other in earlier[score][-20:])
        twin = next(
            (nights[o] for o, same in votes.most_common(1) if _are_one(entries, nights[o], same)), None
        )
        message = None
        if twin and not row.header.exported:
            message = f"The scores from {row.where} are mostly the same as those from {twin[0].row.where}."
        elif row.is_month and row.when.day in dated:
            message = f"“{row.text('date')}” is the month of the night on {dated[row.when.day].where}."
        if message and asking.ask(row, f"twice.{etag_of(str(night))[1:9]}", message, SAME_NIGHT) == "skip":
            leave_out(each for entry in entries for each in entry.rows)
            continue
        for score in scores:
            earlier[score].append(night)


def _are_one(
    ours: Sequence[CardEntry | TableEntry], theirs: Sequence[CardEntry | TableEntry], same: int
) -> bool:
    """Weeks apart, it takes more than one table's cards to be sure."""
    if date.min in (ours[0].row.when.day, theirs[0].row.when.day):
        return False  # its date is still being asked for
    is_near = abs(ours[0].row.when.day - theirs[0].row.when.day).days < 7
    weight = same * (2 if isinstance(ours[0], TableEntry) else 1)
    return weight >= ENOUGH * (1 if is_near else 2) and same >= ALIKE * max(len(ours), len(theirs))


def same_wins(ours: Mapping[str, int], theirs: Mapping[str, int]) -> bool:
    """By player. It holds across shapes: cards, tables and totals all have wins."""
    same = sum(bool(wins) and theirs.get(player) == wins for player, wins in ours.items())
    return same >= max(ENOUGH, NEARLY_ALL * max(len(ours), len(theirs)))


def gist(entry: CardEntry | TableEntry) -> object:
    if isinstance(entry, TableEntry):
        return entry.place, *entry.names, entry.points, entry.winner
    return entry.name, *(entry.counts[name] for name in ("wins", "losses", "buncos"))


def garbled_names(grid: Grid, rows: list[Row], known: Container[str]) -> list[Problem]:
    """Outside Unicode an accent is a guess, and a new player would keep the wrong one."""
    guessed = grid.guessed_encoding
    new = {
        name: row for row in rows for name in row.names.values() if not name.isascii() and name not in known
    }
    if not guessed or not new:
        return []
    raw, ways = ", ".join(list(new)[:3]).encode(guessed, "replace"), dict[str, str]()
    for encoding in (guessed, *_OTHER_ENCODINGS):
        with suppress(ValueError):
            ways.setdefault(raw.decode(encoding), encoding)
    message = f"Do these new names look right? {next(iter(ways))}"
    fix = f"Say which encoding the file has: {guessed} if they do. Or save it as CSV UTF-8."
    return [
        next(iter(new.values()))
        .problem(None, message, fix, *ways.values(), kind="encoding")
        .but(labels=list(ways))
    ]
