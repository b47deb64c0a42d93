"""A backup may hold only what some release could have written. Checked before anything is changed."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from chalicelib.club.cards import MAX_CARDS, Cards
from chalicelib.club.club import MAX_SEASONS, Club, ClubSettings
from chalicelib.club.contacts import Contacts, checked_detail
from chalicelib.club.draws import MAX_DRAWS
from chalicelib.club.evening import MAX_DATE_MOVES, MAX_TICKETS, Evening, EveningDetails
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
from chalicelib.club.ledger import MAX_HANDOUTS, Dues, Entry, PaidMarks, PaidOut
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
from chalicelib.club.rounds import Round
from chalicelib.club.traveller import KEPT_HAND_OVERS
from chalicelib.club.years import MAX_TOTAL, YearTotals
from chalicelib.core.errors import Impossible, Refusal
from chalicelib.core.model import Model, is_id
from chalicelib.core.names import MAX_BYTES, MAX_CHARACTERS
from chalicelib.core.versions import KEPT_VERSIONS, History
from chalicelib.game.judging import judge
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.game.results import Report, Result
from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import unpack
from chalicelib.service.money.dues import NewDues
from chalicelib.service.money.ledger_entries import NewEntry
from chalicelib.service.transfer.backup_file import Backup, Saved
from chalicelib.store import kinds
from chalicelib.store.addresses import Kind, Life
from chalicelib.store.formats import encode

# An evening's rules may have changed since a result was judged by them.
ANY_RULES = HouseRules(ties="stand")
PLAYER_ID = re.compile("p[0-9a-f]{8}")


def check_sound(backup: Backup) -> set[str]:
    """Gives the players whom it names, but who were deleted under a slow writer that then crashed."""
    checker = Checker(backup)
    for saved in [*backup.facts, Saved(kinds.CLUB, "", "", backup.club)]:
        try:
            CHECKS[saved.kind](checker, saved.document, saved)
            encode(saved.ref(Life(backup.id)), saved.document)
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


class Checker:
    def __init__(self, backup: Backup) -> None:
        self._roster = backup.of_kind(kinds.ROSTER).get("") or Roster()
        self._evenings = backup.of_kind(kinds.EVENING)
        self.lost: set[str] = set()

    def roster(self, roster: Roster, _: Saved) -> None:
        _at_most(roster.players, MAX_PLAYERS, "players")
        for player_id, player in roster.players.items():
            _require(is_id(player_id) and player_id != GHOST, "A player's id is not valid")
            _at_most(player.spellings, MAX_SPELLINGS, "spellings of one name")
            for name in (player.name, *player.spellings):
                _text(name)
            _require(player.retired or not player.retired_as_sub, "A player is both retired and not")
            _require(player.sub or not player.guest, "A player is both a guest and a member")
            if player.merged_at:
                _moment(player.merged_at)
        _once([player.name.casefold() for player in roster.players.values()], "A name")
        external_ids = [player.external_id for player in roster.players.values() if player.external_id]
        _once(external_ids, "An external id")
        for external_id in external_ids:
            _text(external_id, 64)

    def contacts(self, contacts: Contacts, _: Saved) -> None:
        _at_most(contacts.players, MAX_PLAYERS, "contacts")
        for player_id, contact in contacts.players.items():
            _require(is_id(player_id), "A player's id is not valid")
            for field, text in contact:
                _require(checked_detail(field, text) == text, "A contact has stray spaces")

    def club(self, club: Club, _: Saved) -> None:
        settings = club.settings
        _text(settings.name)
        _text(settings.currency, 4)
        _text(club.first_currency or settings.currency, 4)
        ClubSettings.model_validate(settings.model_dump() | {"name": "checked", "currency": "$"})
        _moment(club.created_at)
        _at_most(club.seasons, MAX_SEASONS, "seasons")
        for season_id, season in club.seasons.items():
            _require(is_id(season_id), "A season's id is not valid")
            check_season_id(season_id)
            _text(season.name)
            Season(name="checked", start=season.start, end=season.end)
        days = [evening.date for evening in self._evenings.values() if not evening.deleted_at]
        check_room(periods_holding(days, club.seasons), days, "evenings")
        self._people([*club.merges, *club.merges.values()])
        _require(club.merges.keys().isdisjoint(club.aliases().values()), "Players are merged in a ring")
        _keys(club.keys, {"organiser", "viewer", "member"})
        _require(any(record.kind == "organiser" for record in club.keys), "It has no organiser")

    def evening(self, evening: Evening, saved: Saved) -> None:
        _require(is_id(saved.name), "Its id is not valid")
        fields = {name: getattr(evening, name) for name in EveningDetails.model_fields if name != "title"}
        for players in EveningDetails(**fields).people().values():
            self._people(players)
        if evening.title is not None:
            _text(evening.title)
        if evening.currency is not None:
            _text(evening.currency, 4)
        _at_most(evening.draws, MAX_DRAWS, "draws")
        for draw in evening.draws.values():
            _text(draw.title)
            _moment(draw.at)
            _require(draw.winner in draw.among, "A draw's winner was not in it")
            self._people(draw.among)
        _once(evening.players, "A player")
        _at_most(evening.former_dates, MAX_DATE_MOVES, "former dates")
        for day in evening.former_dates:
            checked_day(day)
        for players in (evening.left, list(evening.stays), *evening.rolled_off_among.values()):
            self._people(players)
        _at_most(evening.hand_overs, KEPT_HAND_OVERS, "hand-overs")
        for hand_over in evening.hand_overs:
            _require(hand_over.at.tzinfo is not None, "A time has no zone")
            self._people([hand_over.player] if hand_over.player else [])
        for stay in evening.stays.values():
            for place in (stay.first, stay.last or stay.first, *sum(stay.earlier, ())):
                _require(
                    1 <= place.game <= MAX_GAMES + 1 and 1 <= place.round <= MAX_ROUNDS,
                    "There is no such round",
                )
        self._seating(evening.first_seating)
        _at_most(evening.tickets, MAX_TICKETS, "tickets")
        self._people([*evening.tickets, *evening.saved_seats])
        _require(all(0 <= count < 4 for count in evening.saved_seats.values()), "Too many seats are saved")
        _keys(evening.keys, {"scorer", "host"})

    def round(self, played: Round, saved: Saved) -> None:
        _require(bool(re.fullmatch("[0-9]{2}#[0-9]{2}", saved.name)), "There is no such round")
        place = kinds.place_of(saved.name)
        _require(1 <= place.game <= MAX_GAMES and 1 <= place.round <= MAX_ROUNDS, "There is no such round")
        _require(0 <= played.expected <= MAX_TABLES, "It expects too many tables")
        self._people([*played.listed, *(player for player, _ in played.placed)])
        self._seating(played.seating or [])
        tables = [*played.given_up, *(chair.table for _, chair in played.placed)]
        _require(all(1 <= table <= MAX_TABLES for table in tables), "There is no such table")
        _require(all(0 <= chair.seat < 4 for _, chair in played.placed), "There is no such seat")
        if played.timer:
            _moment(played.timer.ends_at)
        for table, history in played.tables.items():
            _require(1 <= table <= MAX_TABLES, "There is no such table")
            for result in _versions(history):
                self._result(result)
        for table in played.dice:
            played.with_dice(table)
        if played.has_results or played.seating is not None:
            self._evenings[saved.evening].rules.target(place.round)
        if results := played.results():
            _once([player for result in results.values() for player in result.players], "A player")

    def cards(self, cards: Cards, _: Saved) -> None:
        _at_most(cards.players, MAX_CARDS, "cards")
        self._people(cards.players)
        for history in cards.players.values():
            _versions(history)

    def replies(self, replies: Replies, _: Saved) -> None:
        _once([reply.player for reply in replies.queue], "A reply")
        for reply in replies.queue:
            _require(reply.sub is None or reply.answer == "out", "Someone who is not out has a sub")
            self._people(filter(None, [reply.player, reply.sub]))
        _at_most(replies.changes, KEPT_CHANGES, "changes")
        for change in replies.changes:
            self._people(filter(None, [change.player, change.sub, change.by]))
            _moment(change.at)
            _text(change.role)
            _text(change.link or "none")

    def paid(self, marks: PaidMarks, _: Saved) -> None:
        self._people(marks.cents)
        _require(all(cents > 0 for cents in marks.cents.values()), "A buy-in is not a positive amount")

    def final(self, final: Final, saved: Saved) -> None:
        _require(self._evenings[saved.evening].has_final, "Its evening has no final")
        _require(len(final.seeds) in (4, 8), "It does not have 4 or 8 players")
        _require(is_id(final.draw) and is_id(final.period or "none"), "Its draw or period is not valid")
        everyone = [*final.finalists, *(seed.player for seed in final.missed), *final.passed_over]
        self._people(everyone)
        _once(everyone, "A player")
        _once(final.named, "A player")
        for number, table in final.tables.items():
            _require(1 <= number <= 3, "There is no such table")
            _require(len(set(table.players)) == len(table.players) == 4, "A table does not have four seats")
            _require(len(table.scores) == 3, "A table does not have three rounds")
            _require(set(table.players) <= set(final.finalists), "Someone at a table is no finalist")
            table.check(places=2 if len(final.seeds) == 8 and number < 3 else 1)
        _require(set(final.named) <= set(final.finalists), "Someone with a place is no finalist")

    def championships(self, listed: Championships, saved: Saved) -> None:
        _require(all(map(is_id, [saved.name, *listed.evenings])), "An id is not valid")

    def paid_out(self, paid: PaidOut, _: Saved) -> None:
        _at_most(paid.handouts, MAX_HANDOUTS, "payouts")
        self._people(paid.came)
        for handout in paid.handouts:
            self._people(handout.cents)

    def entry(self, entry: Entry, saved: Saved) -> None:
        _require(is_id(saved.name), "Its id is not valid")
        NewEntry(**entry.model_dump(exclude={"voided"}))
        self._people(filter(None, [entry.player]))

    def dues(self, dues: Dues, saved: Saved) -> None:
        _require(all(map(is_id, [saved.name, *dues.players])), "An id is not valid")
        Season(name=dues.title, start=dues.start, end=dues.end)
        NewDues(cents=dues.cents, players=dues.players)

    def year_totals(self, kept: YearTotals, saved: Saved) -> None:
        _require(saved.name in map(str, range(FIRST_YEAR, LAST_YEAR + 1)), "There is no such year")
        self._people(kept.players)
        for totals in kept.players.values():
            _require(0 <= min(totals) <= max(totals) <= MAX_TOTAL, "A total is negative or too large")

    def personal_keys(self, hers: PersonalKeys, saved: Saved) -> None:
        _require(tag_in(f"{saved.name}-") == saved.name, "Its id is not valid")
        _keys(hers.keys, {"member"}, saved.name)

    def import_record(self, record: ImportRecord, saved: Saved) -> None:
        _require(is_id(saved.name), "Its id is not valid")
        _require(record.state in ("importing", "imported", "undoing", "undone"), "Its state is not valid")
        _moment(record.at)

    def import_part(self, part: ImportPart, saved: Saved) -> None:
        _require(all(map(is_id, saved.name.split("#"))), "Its id is not valid")
        for step in part.steps:
            _require(is_id(step.evening) or FIRST_YEAR <= (step.year or 0) <= LAST_YEAR, "It has no evening")
            pairs: list[Collection[object]] = [step.place, step.moved, *step.dice.values()]
            _require(all(len(pair) in (0, 2) for pair in pairs), "A part of it is missing")
            for key, mark in step.versions.items():
                _require(bool(re.fullmatch("[0-9]{1,9}:[0-9a-f]+", mark)), "A version is not valid")
                _require(not step.place or 1 <= int(key) <= MAX_TABLES, "There is no such table")
            for rolls, roll_off in step.dice.values():
                unpack(rolls)
                unpack(roll_off)

    def _result(self, result: Result) -> None:
        self._people(result.players)
        judged = judge(Report(**dict(result)), ANY_RULES, round_number=1, table=2, name=self._roster.name)
        _require(judged == result, "A result credits the wrong players")

    def _seating(self, tables: list[list[str]]) -> None:
        _at_most(tables, MAX_TABLES, "tables")
        _require(all(len(seats) == 4 for seats in tables), "A table does not have four seats")
        seated = [player for seats in tables for player in seats if player != GHOST]
        self._people(seated)
        _once(seated, "A player")

    def _people(self, players: Iterable[str]) -> None:
        for player in set(players) - self._roster.players.keys():
            _require(bool(PLAYER_ID.fullmatch(player)), "It names a player who is not on the roster")
            self.lost.add(player)
            _require(len(self.lost) + len(self._roster.players) <= MAX_PLAYERS, "It names too many players")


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
    kinds.PAID: Checker.paid,
    kinds.PAID_OUT: Checker.paid_out,
    kinds.ENTRY: Checker.entry,
    kinds.DUES: Checker.dues,
    kinds.IMPORT: Checker.import_record,
    kinds.IMPORT_PART: Checker.import_part,
    kinds.YEAR_TOTALS: Checker.year_totals,
}


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _at_most(things: Collection[object], limit: int, what: str) -> None:
    _require(len(things) <= limit, f"It has more than {limit:,} {what}")


def _once(things: list[str], what: str) -> None:
    _require(len(set(things)) == len(things), f"{what} is there twice")


def _text(text: str, limit: int = MAX_CHARACTERS) -> None:
    """The loosest rule for names that any release has had."""
    _require(0 < len(text) <= limit and len(text.encode()) <= 2 * MAX_BYTES, "A name is empty or too long")
    clean = text == " ".join(text.split()) and not re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", text)
    _require(clean, "A name has control characters or stray spaces")


def _moment(moment: datetime) -> None:
    _require(moment.tzinfo is not None and FIRST_YEAR <= moment.year <= LAST_YEAR, "A time is not valid")


def _versions(history: History[Any]) -> list[Any]:
    numbers = [version.number for version in history.versions]
    _require(
        0 < len(numbers) <= KEPT_VERSIONS and numbers == sorted(set(numbers)), "Its versions are out of order"
    )
    for version in history.versions:
        _moment(version.at)
        _text(version.by or "nobody", 2 * MAX_CHARACTERS)
    return [version.value for version in history.versions if version.value]


def _keys(records: list[KeyRecord], allowed: set[str], tag: str | None = None) -> None:
    _at_most(records, MAX_STORED_KEYS, "keys")
    _once([record.id for record in records], "A key")
    for record in records:
        valid = is_id(record.id) and record.kind in allowed and re.fullmatch("[0-9a-f]{64}", record.hash)
        _require(bool(valid), "A key is not valid")
        _require(tag == (tag_for(record.player) if record.player else None), "A key is another player's")
        if record.kind == "organiser":
            _require(record.key is None, "An organiser's key is never kept")
        else:
            key = record.key or ""
            secret = key.removeprefix(evening_prefix(evening_in(key)) + prefix_for(record.player))
            _require(is_id(secret), "A link has no key that can be copied")
        _text(record.label)
        if record.made_by:
            _text(record.made_by.label)
        _moment(record.created_at)
