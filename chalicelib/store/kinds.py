"""Every kind of document. Backup, restore, delete, upgrades and the stream all go by this one table."""

from datetime import date
from functools import lru_cache

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club, DirectoryEntry
from chalicelib.club.contacts import Contacts
from chalicelib.club.details import NightDetail
from chalicelib.club.evening import Evening
from chalicelib.club.finals import Championships, Final
from chalicelib.club.imports import ImportPart, ImportRecord
from chalicelib.club.index import Calendar, IndexEntry
from chalicelib.club.keys import PersonalKeys
from chalicelib.club.ledger import Dues, Entry, PaidMarks, PaidOut
from chalicelib.club.places import Place
from chalicelib.club.receipts import Receipts
from chalicelib.club.replies import Replies
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Round
from chalicelib.club.summaries import AllTime, Summary
from chalicelib.club.tallies import PeriodTotals, Tally
from chalicelib.club.years import YearTotals
from chalicelib.core.model import Model
from chalicelib.store import upgrades
from chalicelib.store.addresses import FACT, Kind, Life, Owner, Ref, Span
from chalicelib.store.changes import (
    Change,
    ClubChanged,
    EveningChanged,
    RoundAdded,
    ScoresChanged,
    YearChanged,
)
from chalicelib.store.protocol import Key

DIRECTORY = Kind("directory", DirectoryEntry, "service", "club#", format=2, backed_up=False)
CLUB = Kind("club", Club, "id", "club", format=2, upgrades={1: upgrades.club_from_1}, change=ClubChanged)
ROSTER = Kind("roster", Roster, "life", "roster", format=2, mentions_only=True)
CONTACTS = Kind("contacts", Contacts, "life", "contacts", format=2, mentions_only=True)
EVENING = Kind(
    "evening",
    Evening,
    "life",
    "evening#",
    format=2,
    upgrades={1: upgrades.evening_from_1},
    change=EveningChanged,
)
ROUND = Kind("rounds", Round, "evening", "round#", format=2, change=ScoresChanged)
CARDS = Kind("cards", Cards, "evening", "cards", format=1, change=ScoresChanged)
REPLIES = Kind("replies", Replies, "evening", "replies", format=2)
PAID = Kind("paid", PaidMarks, "evening", "paid", format=2)
FINAL = Kind("final", Final, "evening", "final", format=2, change=ScoresChanged)
CHAMPIONSHIPS = Kind("championships", Championships, "life", "championship#", format=2, mentions_only=True)
PAID_OUT = Kind("paid_out", PaidOut, "evening", "paid-out", format=2)
ENTRY = Kind("ledger_entries", Entry, "life", "entry#", format=2)
DUES = Kind("dues", Dues, "life", "dues#", format=2, mentions_only=True)
YEAR_TOTALS = Kind("year_totals", YearTotals, "life", "year#", format=2, change=YearChanged)
IMPORT = Kind("imports", ImportRecord, "life", "import#", format=2, mentions_only=True)
IMPORT_PART = Kind("import_parts", ImportPart, "life", "import-part#", format=2, mentions_only=True)
PERSONAL_KEYS = Kind("personal_keys", PersonalKeys, "life", "keys#", format=2, mentions_only=True)
RECEIPTS = Kind("receipts", Receipts, "life", "receipts", format=2, backed_up=False)
TALLY = Kind("tally", Tally, "life", "tally#", format=2, derived=True, backed_up=False)
STANDINGS = Kind("standings", PeriodTotals, "life", "standings#", format=2, derived=True, backed_up=False)
DETAIL = Kind("detail", NightDetail, "life", "detail#", format=2, derived=True, backed_up=False)
SUMMARY = Kind("summary", Summary, "life", "summary#", format=2, derived=True, backed_up=False)
ALL_TIME = Kind("all_time", AllTime, "life", "all-time", format=2, derived=True, backed_up=False)
INDEX = Kind("index", IndexEntry, "life", "index#", format=2, derived=True, backed_up=False)
CALENDAR = Kind("calendar", Calendar, "life", "calendar", format=2, derived=True, backed_up=False)

KINDS: list[Kind[Model]] = [kind for kind in globals().copy().values() if isinstance(kind, Kind)]


def owned_by(owner: Owner) -> list[Kind[Model]]:
    return [kind for kind in KINDS if kind.owner == owner]


def directory() -> Span[DirectoryEntry]:
    return DIRECTORY.all(Life(""))


# One request asks for these three addresses many times over.
@lru_cache
def club(club_id: str) -> Ref[Club]:
    return CLUB.of(Life(club_id))


@lru_cache
def evening(life: Life, evening_id: str) -> Ref[Evening]:
    return EVENING.all(life).at(evening_id)


def year_totals(life: Life, year: int) -> Ref[YearTotals]:
    return YEAR_TOTALS.all(life).at(str(year))


@lru_cache
def round_at(life: Life, evening_id: str, place: Place) -> Ref[Round]:
    return ROUND.all(life, evening_id).at(_round_name(place))


def rounds_from(life: Life, evening_id: str, first: Place) -> Span[Round]:
    return ROUND.all(life, evening_id).between(_round_name(first), "")


def _round_name(place: Place) -> str:
    return f"{place.game:02}#{place.round:02}"


def place_of(name: str) -> Place:
    return Place(*map(int, name.split("#")))


def dated(day: date, evening_id: str) -> str:
    """The name of a tally or an index entry, which sorts by date."""
    return f"{day}#{evening_id}"


def change_of(key: Key, is_new: bool = False) -> Change | None:
    if not key.pk.startswith(FACT):
        return None
    life, _, evening_id = key.pk.removeprefix(FACT).partition("#")
    prefix, mark, name = key.sk.partition("#")
    club_id = life.partition(".")[0]
    if is_new and prefix + mark == ROUND.sort_key:
        return RoundAdded(club_id, evening_id, place_of(name))
    for kind in KINDS:
        if kind.change and kind.sort_key == prefix + mark:
            return kind.change(club_id, evening_id or name)
    return None
