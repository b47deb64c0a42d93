"""Ask about a name that one player bears and another used to: an old sheet means the other."""

from collections import defaultdict

from chalicelib.core.names import match_key, person_key
from chalicelib.service.context import Context
from chalicelib.sheets.people import answered_names
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Row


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
