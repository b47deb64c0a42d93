"""What an import asks of the club's own data: a corrected copy, a former name, or a guest's."""

from collections import defaultdict
from datetime import date

from chalicelib.club.cards import Card, describe_card
from chalicelib.club.periods import Period
from chalicelib.club.roster import name_key
from chalicelib.club.rounds import describe
from chalicelib.club.tallies import Totals
from chalicelib.core.names import match_key, person_key
from chalicelib.core.wording import counted, spoken
from chalicelib.game.judging import NameOf
from chalicelib.service.context import Context
from chalicelib.service.imports.copies import Score, Slot
from chalicelib.service.imports.draft import SheetEvenings
from chalicelib.sheets.checks import SAME_NIGHT
from chalicelib.sheets.people import answered_names
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Asking, Row

NAMED = 5


class Questions(Asking):
    def moved(self, row: Row, evening_id: str, was: date) -> str | None:
        day = spoken(row.when.day)
        message = f"The night of {spoken(was)} has mostly the same scores as this one of {day}."
        choices = {"replace": f"It is a correction: that night was on {day}"} | SAME_NIGHT
        return self.ask(row, f"{evening_id}.{row.when.day}", message, choices)

    def same_month(self, row: Row, stored: date) -> str | None:
        message = f"“{row.text('date')}” has no day, and the club has a night on {spoken(stored)}."
        return self.ask(row, f"month.{row.when.day:%Y-%m}", message, SAME_NIGHT)

    def same_wins(self, row: Row, stored: date) -> str | None:
        message = (
            f"The night of {spoken(stored)} has mostly the same wins as this one of {spoken(row.when.day)}."
        )
        return self.ask(row, f"wins.{row.when.day}", message, SAME_NIGHT)

    def same_totals(self, row: Row, period: Period) -> str | None:
        message = (
            f"The totals for {period.title} are mostly those of another time, or of the others added up."
        )
        choices = {
            "skip": "They are counted already: leave them out",
            "add": "They are other scores: add them",
        }
        return self.ask(row, f"again.{period.id}", message, choices)

    def missing(self, row: Row, key: str, when: str, lacking: list[str]) -> str | None:
        choices = {
            "replace": "The sheet is a correction: take that away",
            "keep": "Keep what is stored as well",
        }
        return self.ask(row, key, lacks(when, lacking), choices)

    def beside_evenings(self, row: Row, period: Period, evenings: int) -> str | None:
        message = f"{period.title} has {counted(evenings, 'night')} as well as these totals."
        choices = {"add": "Add the totals: they leave those nights out", "skip": "Leave the totals out"}
        return self.ask(row, f"year.{period.id}", message, choices)

    def beside_totals(self, row: Row, period_id: str, what: str) -> str | None:
        message = f"The club keeps totals for the time of {what}, which may include the same scores."
        choices = {
            "skip": "The totals include them: leave them out",
            "add": "Add them: the totals leave them out",
        }
        return self.ask(row, f"kept.{period_id}", message, choices)


def lacks(when: str, lacking: list[str]) -> str:
    more = f"; and {len(lacking) - NAMED:,} more" if len(lacking) > NAMED else ""
    return f"Stored for {when}, but not in the sheet: {'; '.join(lacking[:NAMED])}{more}."


def told(slot: Slot, score: Score, name: NameOf) -> str:
    if isinstance(score, Card):
        return f"{name(str(slot))}'s card ({describe_card(score)})"
    return f"{where(slot, name)} ({describe(score, name)})"


def told_totals(totals: Totals) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {count:,}" for name, count in totals._asdict().items() if count
    )


def where(slot: Slot, name: NameOf) -> str:
    if isinstance(slot, str):
        return name(slot)
    place, table = slot
    return f"game {place.game}, round {place.round}, table {table}"


def former_name_questions(context: Context, reading: Reading, answers: Answers) -> list[Problem]:
    if answers.new_players == "accept":
        return []
    answered = answered_names(answers)
    settled = set(map(person_key, [*answers.new_player, *answered, *answered.values()]))
    uses, problems = rows_by_name(reading), []
    for name, former in _former_bearers(context).items():
        if name not in uses or person_key(name) in settled:
            continue
        # Beside the other's present name, it can only mean its present bearer.
        together = {row.when for other in former for row in uses.get(other, [])}
        if row := next((row for row in uses[name] if row.when not in together), None):
            message = f"“{name}” is on the roster, and is also a former name of {' and '.join(former)}."
            fix = f"Say who is meant: {former[0]}, or the player who is called {name} now."
            problems.append(row.problem(None, message, fix, *former, name, kind="name").but(value=name))
    return problems


def _former_bearers(context: Context) -> dict[str, list[str]]:
    roster, person = context.roster, context.merges.person
    bearers, found = roster.ids_by_name(), defaultdict(list)
    for player_id, player in roster.players.items():
        for spelling in player.spellings:
            bearer = bearers.get(match_key(spelling))
            if bearer and person(bearer) != person(player_id):
                found[roster.name(bearer)].append(player.name)
    return found


def rows_by_name(reading: Reading) -> dict[str, list[Row]]:
    uses = defaultdict(list)
    for table in reading.tables:
        for name in table.names:
            uses[name].append(table.row)
    for card in reading.cards:
        uses[card.name].append(card.row)
    for totals in reading.year_totals:
        uses[totals.name].append(totals.row)
    return uses


def guests_namesakes(
    context: Context, reading: Reading, answers: Answers, evenings: SheetEvenings
) -> tuple[set[str], list[Problem]]:
    """The guests' names that mean somebody new, and a question for each that is in doubt."""
    uses = rows_by_name(reading)
    confirmed = set(map(name_key, answered_names(answers).values()))
    accepted = set(map(name_key, answers.new_player))
    new, problems = set(), []
    for guest, player in context.roster.players.items():
        name = player.name
        if not player.guest or name not in uses:
            continue
        if name_key(name) in accepted:
            new.add(name)
        elif name_key(name) in confirmed or any(
            _is_hers(context, row, guest, evenings) for row in uses[name]
        ):
            continue
        elif answers.new_players == "accept":
            new.add(name)
        else:
            message = f"“{name}” is not in the club, but a fundraiser had a guest of that name."
            fix = "Say that the guest is meant, or confirm that this is a new player."
            problems.append(uses[name][0].problem(None, message, fix, name, kind="name").but(value=name))
    return new, problems


def _is_hers(context: Context, row: Row, guest: str, evenings: SheetEvenings) -> bool:
    """Our own export means her, and so does a night that she came to."""
    if row.header.exported:
        return True
    evening_id = evenings.ids.get(row.when)
    if evening_id is None or evening_id in evenings.new:
        return False
    if guest in evenings.all[evening_id].came:
        return True
    return context.merges.person(guest) in context.night(evening_id).totals(context.cards(evening_id))
