"""Every kind of document. Backup, restore, delete and the stream all go by this one table."""

from datetime import date
from functools import lru_cache

from chalicelib.club.cards import Cards
from chalicelib.club.carried import Amendments, Carried
from chalicelib.club.changes import Changes
from chalicelib.club.club import Club, DirectoryEntry
from chalicelib.club.contacts import Contacts
from chalicelib.club.desk import Desk
from chalicelib.club.evening import Evening
from chalicelib.club.finals import Championships, Final
from chalicelib.club.imports import ImportPart, ImportRecord
from chalicelib.club.index import Calendar, IndexEntry
from chalicelib.club.jobs import Job, JobInput
from chalicelib.club.keys import PersonalKeys
from chalicelib.club.ledger import Cash, Dues, Entry
from chalicelib.club.receipts import Receipts
from chalicelib.club.register import Register
from chalicelib.club.replies import Replies
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place, Round
from chalicelib.club.site import Invitation, Pulse, Site
from chalicelib.club.summaries import AllTime, NightDetail, Summary
from chalicelib.club.tallies import PeriodTotals, Tally, YearTotals
from chalicelib.club.tv_codes import TvCodes
from chalicelib.core.model import Model
from chalicelib.store.addresses import (
    FACT,
    Change,
    ClubChanged,
    EveningChanged,
    Generation,
    Kind,
    Owner,
    Ref,
    RoundAdded,
    ScoresChanged,
    Span,
    YearChanged,
)
from chalicelib.store.protocol import Key

DIRECTORY = Kind("directory", DirectoryEntry, "service", "club#", backed_up=False)
JOB = Kind("jobs", Job, "service", "job#", backed_up=False)
JOB_INPUT = Kind("job_inputs", JobInput, "service", "job-input#", backed_up=False)
TV_CODES = Kind("tv_codes", TvCodes, "service", "tv-codes", backed_up=False)
SITE = Kind("site", Site, "service", "site", backed_up=False)
INVITATION = Kind("invitations", Invitation, "service", "invitation#", backed_up=False)
PULSE = Kind("pulse", Pulse, "service", "pulse", backed_up=False)
PULSE_HEARD = Kind("pulse_heard", Pulse, "service", "pulse-heard", derived=True, backed_up=False)
CLUB = Kind("club", Club, "id", "club", change=ClubChanged)
ROSTER = Kind("roster", Roster, "generation", "roster", mentions_only=True)
CONTACTS = Kind("contacts", Contacts, "generation", "contacts", mentions_only=True)
EVENING = Kind("evening", Evening, "generation", "evening#", change=EveningChanged)
ROUND = Kind("rounds", Round, "evening", "round#", change=ScoresChanged)
CARDS = Kind("cards", Cards, "evening", "cards", change=ScoresChanged)
REPLIES = Kind("replies", Replies, "evening", "replies")
FINAL = Kind("final", Final, "evening", "final", change=ScoresChanged)
CHAMPIONSHIPS = Kind("championships", Championships, "generation", "championship#", mentions_only=True)
CASH = Kind("cash", Cash, "generation", "cash#")  # named by its evening, so that one query reads them all

ENTRY = Kind("ledger_entries", Entry, "generation", "entry#")
DUES = Kind("dues", Dues, "generation", "dues#", mentions_only=True)
YEAR_TOTALS = Kind("year_totals", YearTotals, "generation", "year#", change=YearChanged)
IMPORT = Kind("imports", ImportRecord, "generation", "import#", mentions_only=True)
IMPORT_PART = Kind("import_parts", ImportPart, "generation", "import-part#", mentions_only=True)
PERSONAL_KEYS = Kind("personal_keys", PersonalKeys, "generation", "keys#", mentions_only=True)
REGISTER = Kind("register", Register, "generation", "register", backed_up=False)
AMENDMENTS = Kind("amendments", Amendments, "generation", "amendments", backed_up=False)
DESK = Kind("desk", Desk, "generation", "desk", backed_up=False)

RECEIPTS = Kind("receipts", Receipts, "generation", "receipts", backed_up=False)

TALLY = Kind("tally", Tally, "generation", "tally#", derived=True, backed_up=False)
STANDINGS = Kind("standings", PeriodTotals, "generation", "standings#", derived=True, backed_up=False)
DETAIL = Kind("detail", NightDetail, "generation", "detail#", derived=True, backed_up=False)
SUMMARY = Kind("summary", Summary, "generation", "summary#", derived=True, backed_up=False)
ALL_TIME = Kind("all_time", AllTime, "generation", "all-time", derived=True, backed_up=False)
INDEX = Kind("index", IndexEntry, "generation", "index#", derived=True, backed_up=False)
CALENDAR = Kind("calendar", Calendar, "generation", "calendar", derived=True, backed_up=False)
CHANGES = Kind("changes", Changes, "generation", "changes", derived=True, backed_up=False)
CARRIED = Kind("carried", Carried, "generation", "carried", derived=True, backed_up=False)

BOOKS = (EVENING, CASH, ENTRY, DUES)
KINDS: list[Kind[Model]] = [kind for kind in globals().copy().values() if isinstance(kind, Kind)]
NO_CLUB = Generation("")


def owned_by(owner: Owner) -> list[Kind[Model]]:
    return [kind for kind in KINDS if kind.owner == owner]


def kind_at(key: Key) -> Kind[Model] | None:
    prefix, separator, _ = key.sk.partition("#")
    return next((kind for kind in KINDS if kind.sort_key == prefix + separator), None)


def directory() -> Span[DirectoryEntry]:
    return DIRECTORY.all(NO_CLUB)


def club(club_id: str) -> Ref[Club]:
    return CLUB.of(Generation(club_id))


@lru_cache(maxsize=256)  # recording one result asks for this and the next some thirty times
def evening(generation: Generation, evening_id: str) -> Ref[Evening]:
    return EVENING.all(generation).at(evening_id)


def cash(generation: Generation, evening_id: str) -> Ref[Cash]:
    return CASH.all(generation).at(evening_id)


@lru_cache(maxsize=256)
def round_at(generation: Generation, evening_id: str, place: Place) -> Ref[Round]:
    return ROUND.all(generation, evening_id).at(_round_name(place))


def rounds_from(generation: Generation, evening_id: str, first: Place) -> Span[Round]:
    return ROUND.all(generation, evening_id).between(_round_name(first), "")


def _round_name(place: Place) -> str:
    return f"{place.game:02}#{place.round:02}"


def place_of(name: str) -> Place:
    return Place(*map(int, name.split("#")))


def dated(day: date, evening_id: str) -> str:
    """The name of a tally or an index entry, which sorts by date."""
    return f"{day}#{evening_id}"


def club_of(key: Key) -> str | None:
    """For a fact of a club's own, of the kind that a backup holds."""
    kind = kind_at(key)
    return generation_of(key).club if key.pk.startswith(FACT) and kind and kind.backed_up else None


def generation_of(fact: Key) -> Generation:
    return Generation(*fact.pk.removeprefix(FACT).partition("#")[0].split("."))


def evening_of(fact: Key) -> str | None:
    kind = kind_at(fact)
    if kind is EVENING or kind is CASH:
        return fact.sk.partition("#")[2]
    return fact.pk.removeprefix(FACT).partition("#")[2] or None


def change_of(key: Key, is_new: bool = False) -> Change | None:
    kind, club_id = kind_at(key), club_of(key)
    if club_id is None or kind is None or kind.change is None:
        return None
    evening_id = evening_of(key) or ""
    name = Ref(key, kind).name
    if is_new and kind is ROUND:
        return RoundAdded(club_id, evening_id, place_of(name))
    return kind.change(club_id, evening_id or name)
