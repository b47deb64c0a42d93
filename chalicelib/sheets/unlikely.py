"""Notes on what is possible but unlikely."""

from collections import defaultdict
from datetime import date

from chalicelib.club.card_checks import card_faults, imbalance, rounds_on, usual_rounds
from chalicelib.core.wording import counted, spoken
from chalicelib.game.rules import HouseRules
from chalicelib.sheets.entries import CardEntry
from chalicelib.sheets.rows import Row, When

LONGEST_EVENING = 72  # in rounds
_LONG_GAP_DAYS = 3 * 365
_FULL_TABLE = 4


def unlikely_dates(rows: list[Row], today: date) -> list[str]:
    firsts = {row.when.day: row for row in reversed(rows) if row.when.day != date.min}
    days = sorted(firsts)
    notes = [f"{spoken(day)}, on {firsts[day].where}, is in the future." for day in days if day > today]
    if len(days) > 1 and days[1] <= today and (days[1] - days[0]).days > _LONG_GAP_DAYS:
        notes.append(f"{spoken(days[0])}, on {firsts[days[0]].where}, is years before every other date.")
    return notes


def unlikely_cards(entries: list[CardEntry]) -> list[str]:
    evenings: dict[When, list[CardEntry]] = defaultdict(list)
    for entry in entries:
        if not entry.row.header.exported:
            evenings[entry.row.when].append(entry)
    # The rules of an old evening are not known, so ties pass.
    rules = HouseRules().but(ties="stand")
    notes = []
    for when, cards in evenings.items():
        heading = "" if when.day == date.min else f"{spoken(when.day)}: "
        notes += [heading + note for note in _of_evening(cards, rules)]
    return notes


def _of_evening(entries: list[CardEntry], rules: HouseRules) -> list[str]:
    cards = {entry.name: entry.card for entry in entries}
    has_every_round = {"wins", "losses"} <= entries[0].row.cells.keys()
    most = LONGEST_EVENING
    if has_every_round and len(cards) >= _FULL_TABLE:
        most = min(most, usual_rounds(cards) * 3 // 2)
    notes = []
    for entry in entries:
        card = entry.card
        if rounds_on(card) > most:
            record = f"{counted(card.wins, 'win')} in {counted(rounds_on(card), 'round')}"
            notes.append(f"{entry.name}'s card, on {entry.row.where}, has {record}, which is unusually many.")
        if has_every_round:
            notes += card_faults(entry.name, card, rules)
    if has_every_round and len(cards) >= _FULL_TABLE:
        notes += imbalance(cards)
    return notes
