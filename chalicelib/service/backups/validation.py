"""A backup may hold only what some release could have written. Checked before anything is changed."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from chalicelib.club.cards import MAX_CARDS, Cards
from chalicelib.club.club import MAX_SEASONS, Club, ClubSettings
from chalicelib.club.contacts import Contacts, checked_detail
from chalicelib.club.evening import MAX_DATE_MOVES, MAX_DRAWS, MAX_TICKETS, Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.finals import Championships, Final
from chalicelib.club.imports import ImportPart, ImportRecord
from chalicelib.club.keys import (
    MAX_STORED_KEYS,
    KeyRecord,
    PersonalKeys,
    evening_in,
    evening_prefix,
    prefix_for,
    tag_for,
    tag_in,
)
from chalicelib.club.ledger import MAX_EVENING_ENTRIES, MAX_HANDOUTS, MAX_MARKS, Cash, Dated, Dues, Entry
from chalicelib.club.membership import MAX_EARLIER
from chalicelib.club.merges import has_ring
from chalicelib.club.periods import (
    FIRST_YEAR,
    LAST_YEAR,
    Season,
    check_room,
    check_season_id,
    checked_day,
    periods_holding,
)
from chalicelib.club.replies import KEPT_CHANGES, Replies
from chalicelib.club.roster import MAX_PLAYERS, MAX_SPELLINGS, Roster
from chalicelib.club.rounds import MAX_EARLIER_SEATS, Round
from chalicelib.club.tallies import MAX_TOTAL, YearTotals
from chalicelib.club.traveller import KEPT_HAND_OVERS
from chalicelib.core.errors import Impossible, Refusal
from chalicelib.core.model import Model, is_id
from chalicelib.core.names import MAX_BYTES, MAX_CHARACTERS
from chalicelib.core.versions import KEPT_VERSIONS, History
from chalicelib.game.judging import judge
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.game.results import Report, Result
from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import unpack
from chalicelib.service.backups.backup import Backup, Saved
from chalicelib.service.money.dues import NewDues
from chalicelib.service.money.entries import NewEntry
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Kind
from chalicelib.store.formats import encode


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def at_most(things: Collection[object], limit: int, what: str) -> None:
    require(len(things) <= limit, f"It has more than {limit:,} {what}")


def once(things: list[str], what: str) -> None:
    require(len(set(things)) == len(things), f"{what} is there twice")


def check_text(text: str, limit: int = MAX_CHARACTERS) -> None:
    """The loosest rule for names that any release has had."""
    require(0 < len(text) <= limit and len(text.encode()) <= 2 * MAX_BYTES, "A name is empty or too long")
    clean = text == " ".join(text.split()) and not re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", text)
    require(clean, "A name has control characters or stray spaces")


def check_moment(moment: datetime) -> None:
    require(moment.tzinfo is not None and FIRST_YEAR <= moment.year <= LAST_YEAR, "A time is not valid")


def check_recorded(recorded: Dated) -> None:
    checked_day(recorded.date)
    if recorded.at:
        check_moment(recorded.at)


def checked_versions(history: History[Any]) -> list[Any]:
    numbers = [version.number for version in history.versions]
    require(
        0 < len(numbers) <= KEPT_VERSIONS and numbers == sorted(set(numbers)), "Its versions are out of order"
    )
    for version in history.versions:
        check_moment(version.at)
        check_text(version.by or "nobody", 2 * MAX_CHARACTERS)
    return [version.value for version in history.versions if version.value]


def check_keys(records: list[KeyRecord], allowed: set[str], tag: str | None = None) -> None:
    at_most(records, MAX_STORED_KEYS, "keys")
    once([record.id for record in records], "A key")
    for record in records:
        hashes = [re.fullmatch("[0-9a-f]{64}", each) for each in record.hashes]
        require(is_id(record.id) and record.kind in allowed, "A key is not valid")
        require(0 < len(hashes) <= 2 and all(hashes), "A key is not valid")
        require(tag == (tag_for(record.player) if record.player else None), "A key is another player's")
        if record.kind == "organiser":
            require(record.key is None, "An organiser's key is never kept")
        else:
            key = record.key or ""
            secret = key.removeprefix(evening_prefix(evening_in(key)) + prefix_for(record.player))
            require(is_id(secret), "A link has no key that can be copied")
        check_text(record.label)
        if record.made_by:
            check_text(record.made_by.label)
        check_moment(record.created_at)


# An evening's rules may have changed since a result was judged by them.
ANY_RULES = HouseRules(ties="stand")
PLAYER_ID = re.compile("p[0-9a-f]{8}")


class Checker:
    def __init__(self, backup: Backup) -> None:
        self._roster = backup.of_kind(kinds.ROSTER).get("") or Roster()
        self._evenings = backup.of_kind(kinds.EVENING)
        self._dues = backup.of_kind(kinds.DUES)
        self.lost: set[str] = set()

    def roster(self, roster: Roster, _: Saved) -> None:
        at_most(roster.players, MAX_PLAYERS, "players")
        for player_id, player in roster.players.items():
            require(is_id(player_id) and player_id != GHOST, "A player's id is not valid")
            at_most(player.spellings, MAX_SPELLINGS, "spellings of one name")
            for name in (player.name, *player.spellings):
                check_text(name)
            require(player.sub or not player.guest, "A player is both a guest and a member")
            if player.merged_at:
                check_moment(player.merged_at)
            at_most(player.earlier, MAX_EARLIER, "changes of standing")
            for earlier in player.earlier:
                checked_day(earlier.until)
        once([player.name.casefold() for player in roster.players.values()], "A name")
        external_ids = [player.external_id for player in roster.players.values() if player.external_id]
        once(external_ids, "An external id")
        for external_id in external_ids:
            check_text(external_id, 64)

    def contacts(self, contacts: Contacts, _: Saved) -> None:
        at_most(contacts.players, MAX_PLAYERS, "contacts")
        for player_id, contact in contacts.players.items():
            require(is_id(player_id), "A player's id is not valid")
            for field, text in contact:
                require(checked_detail(field, text) == text, "A contact has stray spaces")

    def club(self, club: Club, _: Saved) -> None:
        settings = club.settings
        check_text(settings.name)
        check_text(settings.currency, 4)
        ClubSettings.model_validate(settings.model_dump() | {"name": "checked", "currency": "$"})
        check_moment(club.created_at)
        at_most(club.seasons, MAX_SEASONS, "seasons")
        for season_id, season in club.seasons.items():
            require(is_id(season_id), "A season's id is not valid")
            check_season_id(season_id)
            check_text(season.name)
            Season(name="checked", start=season.start, end=season.end)
        days = [evening.date for evening in self._evenings.values() if not evening.deleted_at]
        check_room(periods_holding(days, club.seasons), days, "evenings")
        self._people([*club.merges, *club.merges.values()])
        require(not has_ring(club.merges), "Players are merged in a ring")
        check_keys(club.keys, {"organiser", "viewer", "member"})
        require(any(record.kind == "organiser" for record in club.keys), "It has no organiser")

    def evening(self, evening: Evening, saved: Saved) -> None:
        require(is_id(saved.name), "Its id is not valid")
        fields = {name: getattr(evening, name) for name in EveningDetails.model_fields if name != "title"}
        for players in EveningDetails(**fields).people().values():
            self._people(players)
        if evening.title is not None:
            check_text(evening.title)
        if evening.currency is not None:
            check_text(evening.currency, 4)
        at_most(evening.draws, MAX_DRAWS, "draws")
        for draw in evening.draws.values():
            check_text(draw.title)
            check_moment(draw.at)
            require(draw.winner in draw.among, "A draw's winner was not in it")
            self._people(draw.among + draw.not_here)
        once(evening.players, "A player")
        self._its_past(evening)
        for players in (evening.left, list(evening.stays), *evening.rolled_off_among.values()):
            self._people(players)
        at_most(evening.hand_overs, KEPT_HAND_OVERS, "hand-overs")
        for hand_over in evening.hand_overs:
            require(hand_over.at.tzinfo is not None, "A time has no zone")
            self._people([hand_over.player] if hand_over.player else [])
        for stay in evening.stays.values():
            for place in (stay.first, stay.last or stay.first, *sum(stay.earlier, ())):
                require(
                    1 <= place.game <= MAX_GAMES + 1 and 1 <= place.round <= MAX_ROUNDS,
                    "There is no such round",
                )
        self._seating(evening.first_seating)
        self._people(evening.reseated_at)
        for moment in evening.reseated_at.values():
            check_moment(moment)
        at_most(evening.tickets, MAX_TICKETS, "tickets")
        self._people([*evening.tickets, *evening.saved_seats])
        require(all(0 <= count < 4 for count in evening.saved_seats.values()), "Too many seats are saved")
        check_keys(evening.keys, {"scorer", "host", "viewer"})

    def round(self, played: Round, saved: Saved) -> None:
        require(bool(re.fullmatch("[0-9]{2}#[0-9]{2}", saved.name)), "There is no such round")
        place = kinds.place_of(saved.name)
        require(1 <= place.game <= MAX_GAMES and 1 <= place.round <= MAX_ROUNDS, "There is no such round")
        require(0 <= played.expected <= MAX_TABLES, "It expects too many tables")
        self._people([*played.listed, *played.vacated, *(player for player, _ in played.placed)])
        chairs = [*played.vacated.values(), *(chair for _, chair in played.placed)]
        self._seating(played.seating or [])
        for earlier in played.earlier_seats.values():
            at_most(earlier, MAX_EARLIER_SEATS, "changes of seats")
            for seats in earlier:
                self._seating([seats])
        tables = [*played.given_up, *played.earlier_seats, *(chair.table for chair in chairs)]
        require(all(1 <= table <= MAX_TABLES for table in tables), "There is no such table")
        require(all(0 <= chair.seat < 4 for chair in chairs), "There is no such seat")
        if played.timer:
            check_moment(played.timer.ends_at)
        for table, history in played.tables.items():
            require(1 <= table <= MAX_TABLES, "There is no such table")
            for result in checked_versions(history):
                self._result(result)
        for table in played.dice:
            played.with_dice(table)
        if played.has_results or played.seating is not None:
            self._evenings[saved.evening].rules.target(place.round)
        if results := played.results():
            once([player for result in results.values() for player in result.players], "A player")

    def cards(self, cards: Cards, _: Saved) -> None:
        at_most(cards.players, MAX_CARDS, "cards")
        self._people(cards.players)
        for history in cards.players.values():
            checked_versions(history)

    def replies(self, replies: Replies, _: Saved) -> None:
        once([reply.player for reply in replies.queue], "A reply")
        for reply in replies.queue:
            require(reply.sub is None or reply.answer == "out", "Someone who is not out has a sub")
            self._people(filter(None, [reply.player, reply.sub, reply.dropped]))
        at_most(replies.changes, KEPT_CHANGES, "changes")
        for change in replies.changes:
            self._people(filter(None, [change.player, change.sub, change.by]))
            check_moment(change.at)
            check_text(change.role)
            check_text(change.link or "none")

    def cash(self, cash: Cash, saved: Saved) -> None:
        require(saved.name in self._evenings, "It has no night")
        at_most(cash.marks, MAX_MARKS, "paid marks")
        at_most(cash.handouts, MAX_HANDOUTS, "payouts")
        at_most(cash.entries, MAX_EVENING_ENTRIES, "entries")
        once([str(mark.number) for mark in cash.marks], "A paid mark")
        require(all(mark.cents > 0 or mark.late for mark in cash.marks), "A buy-in is not a positive amount")
        self._people([*cash.came, *cash.due, *(mark.player for mark in cash.marks)])
        for handout in cash.handouts:
            self._people(handout.cents)
        for each in (*cash.marks, *cash.handouts):
            check_recorded(each)
        for entry_id, entry in cash.entries.items():
            self.entry(entry, saved._replace(name=entry_id))

    def entry(self, entry: Entry, saved: Saved) -> None:
        require(is_id(saved.name), "Its id is not valid")
        require(entry.period is None or entry.period in self._dues, "It pays dues that were never set")
        NewEntry(kind=entry.kind, cents=entry.cents)
        check_text(entry.text or "none", 2 * MAX_CHARACTERS)
        check_text(entry.ends_currency or "none", 4)
        check_recorded(entry)
        self._people(filter(None, [entry.player]))

    def final(self, final: Final, saved: Saved) -> None:
        require(self._evenings[saved.evening].has_final, "Its night has no final")
        require(len(final.seeds) in (4, 8), "It does not have 4 or 8 players")
        require(is_id(final.draw) and is_id(final.period or "none"), "Its draw or period is not valid")
        everyone = [*final.finalists, *(seed.player for seed in final.missed), *final.passed_over]
        self._people(everyone)
        once(everyone, "A player")
        once(final.named, "A player")
        for number, table in final.tables.items():
            require(1 <= number <= 3, "There is no such table")
            require(len(set(table.players)) == len(table.players) == 4, "A table does not have four seats")
            require(len(table.scores) == 3, "A table does not have three rounds")
            require(set(table.players) <= set(final.finalists), "Someone at a table is no finalist")
            table.check(places=2 if len(final.seeds) == 8 and number < 3 else 1)
        require(set(final.named) <= set(final.finalists), "Someone with a place is no finalist")

    def championships(self, listed: Championships, saved: Saved) -> None:
        require(all(map(is_id, [saved.name, *listed.evenings])), "An id is not valid")

    def dues(self, dues: Dues, saved: Saved) -> None:
        require(all(map(is_id, [saved.name, *dues.players])), "An id is not valid")
        Season(name=dues.title, start=dues.start, end=dues.end)
        NewDues(cents=dues.cents, players=dues.players)

    def year_totals(self, kept: YearTotals, saved: Saved) -> None:
        year, _, season = saved.name.partition(".")
        require(year in map(str, range(FIRST_YEAR, LAST_YEAR + 1)), "There is no such year")
        require(is_id(season) if kept.days else not season, "There is no such season")
        self._people(kept.players)
        for totals in kept.players.values():
            require(0 <= min(totals) <= max(totals) <= MAX_TOTAL, "A total is negative or too large")

    def personal_keys(self, hers: PersonalKeys, saved: Saved) -> None:
        require(tag_in(f"{saved.name}-") == saved.name, "Its id is not valid")
        check_keys(hers.keys, {"member"}, saved.name)

    def import_record(self, record: ImportRecord, saved: Saved) -> None:
        require(is_id(saved.name), "Its id is not valid")
        require(all(map(is_id, record.leftovers)), "An id is not valid")
        check_text(record.file_name or "none")
        check_moment(record.at)

    def import_part(self, part: ImportPart, saved: Saved) -> None:
        require(all(map(is_id, saved.name.split("#"))), "Its id is not valid")
        for step in part.steps:
            require(
                is_id(step.season or step.evening) or FIRST_YEAR <= (step.year or 0) <= LAST_YEAR,
                "It has no night",
            )
            pairs: list[Collection[object]] = [step.place, step.moved, *step.dice.values()]
            require(all(len(pair) in (0, 2) for pair in pairs), "A part of it is missing")
            for key, mark in step.versions.items():
                require(bool(re.fullmatch("[0-9]{1,9}:[0-9a-f]+", mark)), "A version is not valid")
                require(not step.place or 1 <= int(key) <= MAX_TABLES, "There is no such table")
            for rolls, roll_off in step.dice.values():
                unpack(rolls)
                unpack(roll_off)

    def _its_past(self, evening: Evening) -> None:
        at_most(evening.former_dates, MAX_DATE_MOVES, "former dates")
        for day in filter(None, [*evening.former_dates, evening.moved_from]):
            checked_day(day)
        if evening.closed_at:
            check_moment(evening.closed_at)
        if evening.replanned:
            before = evening.replanned.before.model_dump(include=set(EveningDetails.model_fields))
            self._people(filter(None, [EveningDetails(**before).host]))

    def _result(self, result: Result) -> None:
        self._people(result.players)
        judged = judge(Report(**dict(result)), ANY_RULES, round_number=1, table=2, name=self._roster.name)
        require(judged == result, "A result credits the wrong players")

    def _seating(self, tables: list[list[str]]) -> None:
        at_most(tables, MAX_TABLES, "tables")
        require(all(len(seats) == 4 for seats in tables), "A table does not have four seats")
        seated = [player for seats in tables for player in seats if player != GHOST]
        self._people(seated)
        once(seated, "A player")

    def _people(self, players: Iterable[str]) -> None:
        for player in set(players) - self._roster.players.keys():
            require(bool(PLAYER_ID.fullmatch(player)), "It names a player who is not on the roster")
            self.lost.add(player)
            require(len(self.lost) + len(self._roster.players) <= MAX_PLAYERS, "It names too many players")


CHECKS: dict[Kind[Model], Callable[[Checker, Any, Saved], None]] = {
    kinds.CLUB: Checker.club,
    kinds.ROSTER: Checker.roster,
    kinds.CONTACTS: Checker.contacts,
    kinds.EVENING: Checker.evening,
    kinds.ROUND: Checker.round,
    kinds.CARDS: Checker.cards,
    kinds.PERSONAL_KEYS: Checker.personal_keys,
    kinds.REPLIES: Checker.replies,
    kinds.FINAL: Checker.final,
    kinds.CHAMPIONSHIPS: Checker.championships,
    kinds.CASH: Checker.cash,
    kinds.ENTRY: Checker.entry,
    kinds.DUES: Checker.dues,
    kinds.IMPORT: Checker.import_record,
    kinds.IMPORT_PART: Checker.import_part,
    kinds.YEAR_TOTALS: Checker.year_totals,
}


def validate_backup(backup: Backup) -> set[str]:
    """Gives the players whom it names, but who were deleted under a slow writer that then crashed."""
    checker = Checker(backup)
    for saved in [*backup.facts, Saved(kinds.CLUB, "", "", backup.club)]:
        try:
            CHECKS[saved.kind](checker, saved.document, saved)
            encode(saved.ref(Generation(backup.id)), saved.document)
        except (Refusal, ValueError, LookupError) as error:
            where = " ".join(part[:40] for part in (saved.evening, saved.kind.name, saved.name) if part)
            raise Impossible(
                f"This backup cannot be right, in its {where}: {_why(error)} Nothing was changed."
            ) from None
    return checker.lost


def _why(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg'].removeprefix('Value error, ')}."
    if isinstance(error, LookupError):
        return "A part of it is missing."
    return str(error)[:200].rstrip(".") + "."
