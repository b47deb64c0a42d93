"""Every player of a club, guests too, in one document so that names stay unique."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import TypeVar

from chalicelib.club.initials import with_initial
from chalicelib.club.membership import Membership, Status
from chalicelib.club.merges import Merges
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import (
    checked_new_name,
    first_name_first,
    match_key,
    numberings,
    rewording,
    unnumbered,
)
from chalicelib.game.limits import GHOST


class Player(Membership):
    name: str
    spellings: list[str] = []  # former names and answers to imports, oldest first; for organisers only
    external_id: str | None = None  # what a club app calls her
    merged_at: datetime | None = None
    # How whoever she is merged into stood just before and just after that, for the undo.
    merge_changed: tuple[Membership, Membership] | None = None


NEWCOMERS_EVENINGS = 3
MAX_PLAYERS = 2_000

T = TypeVar("T")
MAX_SPELLINGS = 12  # for one player; the oldest gives way
MAX_SPELLING_BYTES = 40_000  # for the club, so that a full roster still fits its document
ERASED = "Former player"
_ERASED_NAME = re.compile(f"{ERASED} [0-9]+")


class Roster(Model):
    players: dict[str, Player] = {}

    erased: list[str] = []  # even once they are deleted, so that no restore brings them back
    deleting: dict[str, str] = {}  # by player, the token of a deletion that is under way
    # For a newcomer, every evening that has ever named her, so that deleting or merging her reads no other.
    named_in: dict[str, list[str]] = {}
    edition: int = 0  # rises when its players change, so that apps hear of nothing else

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise NotFound(f"This club has no player with the id {player_id}.", "player")
        return self.players[player_id]

    def name(self, player_id: str) -> str:
        if player_id in self.players:
            return self.players[player_id].name
        return "Ghost" if player_id == GHOST else player_id

    def is_sub(self, player_id: str) -> bool:
        return player_id in self.players and self.players[player_id].sub

    def is_guest(self, player_id: str) -> bool:
        return player_id in self.players and self.players[player_id].guest

    def is_retired(self, player_id: str) -> bool:
        return player_id in self.players and self.players[player_id].retired

    def as_of(self, day: date) -> "Roster":
        """Who was a sub or a guest on that day. A period is ranked as of its last."""
        then = {p: player.on(day) for p, player in self.players.items() if player.earlier}
        return self.but(players=self.players | then) if then else self

    def members(self, merges: Merges) -> list[str]:
        return self._playing("member", merges)

    def subs(self, merges: Merges) -> list[str]:
        """Without guests."""
        return self._playing("sub", merges)

    def _playing(self, status: Status, merges: Merges) -> list[str]:
        own = self.without_guests().players
        return [each for each, player in own.items() if player.status == status and each not in merges]

    def is_ranked(self, player_id: str, subs_too: bool = True) -> bool:
        """A guest never is."""
        return not self.is_guest(player_id) and (subs_too or not self.is_sub(player_id))

    def ranked(self, figures: Mapping[str, T], subs_too: bool = True) -> dict[str, T]:
        return {player: each for player, each in figures.items() if self.is_ranked(player, subs_too)}

    def without_guests(self) -> "Roster":
        return self.but(players={p: player for p, player in self.players.items() if not player.guest})

    @property
    def why_full(self) -> str:
        limit = f"A club can have at most {MAX_PLAYERS:,} players."
        guests = sum(player.guest for player in self.players.values())
        return f"{limit} Its {guests:,} guests of fundraisers count too." if guests else limit

    def _freeing(self, names: Iterable[str]) -> "Roster":
        """A guest who has the name of one of the club's own gets a number after hers."""
        wanted, players = set(map(match_key, names)), dict(self.players)
        taken = {*wanted, *self.ids_by_name()}
        for player_id, player in self.players.items():
            if player.guest and match_key(player.name) in wanted:
                free = next(each for each in numberings(player.name) if match_key(each) not in taken)
                players[player_id] = player.but(name=free)
                taken.add(match_key(players[player_id].name))
        return self.but(players=players)

    def ids_by_name(self) -> dict[str, str]:
        return {match_key(player.name): player_id for player_id, player in self.players.items()}

    def ids_by_external_id(self) -> dict[str, str]:
        return {player.external_id: p for p, player in self.players.items() if player.external_id}

    def with_external_ids(self, wanted: Mapping[str, str | None]) -> "Roster":
        players, holders = dict(self.players), self.ids_by_external_id()
        for player_id, external_id in wanted.items():
            if external_id and holders.setdefault(external_id, player_id) != player_id:
                raise Conflict(f"{self.name(holders[external_id])} has that external id.", "external_id")
            players[player_id] = self.player(player_id).but(external_id=external_id)
        return self.but(players=players)

    def ids_of(self, names: Sequence[str]) -> list[str]:
        """An older roster may hold two names that look the same, so the exact spelling comes first."""
        exact = {player.name: player_id for player_id, player in self.players.items()}
        alike = self.ids_by_name() | {GHOST: GHOST}
        return [exact.get(name) or alike[match_key(name)] for name in names]

    def check_known(self, players: Sequence[str], field: str) -> None:
        for player in players:
            if player != GHOST and player not in self.players:
                raise Impossible(f"There is no player with the id {player} on the roster.", field)

    def adding(self, newcomers: Sequence[Player], new_id: Callable[[], str]) -> "Roster":
        freed = self._freeing(player.name for player in newcomers)
        players, known = dict(freed.players), {GHOST, *freed.ids_by_name()}
        for player in newcomers:
            if (key := match_key(player.name)) not in known:
                _check_new_name(player.name, "players")
                known.add(key)
                while (player_id := new_id()) in players:
                    pass
                players[player_id] = player
        if len(players) > MAX_PLAYERS:
            raise Impossible(self.why_full, "players")
        return self.with_newcomers(players)

    def with_newcomers(self, players: dict[str, Player]) -> "Roster":
        new: dict[str, list[str]] = {player: [] for player in players if player not in self.players}
        return self.but(players=players, named_in=self.named_in | new)

    def naming(self, texts: Iterable[str], evening_id: str | None) -> "Roster":
        """A document holds these. Once she is on many evenings, or in something else, she may be anywhere."""
        named_in = dict(self.named_in)
        for player in named_in.keys() & texts:
            if evening_id is None or len({*named_in[player], evening_id}) > NEWCOMERS_EVENINGS:
                del named_in[player]
            else:
                named_in[player] = sorted({*named_in[player], evening_id})
        return self if named_in == self.named_in else self.but(named_in=named_in)

    def editing(self, player_id: str, name: str | None = None, status: Status | None = None) -> "Roster":
        old = self.player(player_id)
        if name is not None and name != old.name:
            _check_new_name(name, "name")
            if match_key(name) == GHOST:
                raise Impossible("The name Ghost is kept for empty seats.", "name")
            bearer = self.ids_by_name().get(match_key(name), player_id)
            if self.is_guest(bearer) and not old.guest:
                return self._freeing([name]).editing(player_id, name, status)
            if bearer != player_id:
                raise Conflict(
                    f"{name} is on the roster already. If they are one person, merge them.",
                    "name",
                    code="name_taken",
                )
        new = old.with_status(status or old.status).but(name=name or old.name)
        edited = self.with_player(player_id, new).spared([player_id])
        if match_key(new.name) == match_key(old.name):
            return edited
        return edited.forgetting([new.name], [player_id])._also_called({old.name: player_id})

    def with_player(self, player_id: str, player: Player) -> "Roster":
        return self.but(players=self.players | {player_id: player})

    def changing(self, player_ids: Iterable[str], **changes: object) -> "Roster":
        changed = {p: self.players[p].but(**changes) for p in player_ids if p in self.players}
        return self.but(players=self.players | changed)

    def without(self, player_ids: Collection[str]) -> "Roster":
        return self.but(
            players={p: player for p, player in self.players.items() if p not in player_ids},
            named_in={p: evenings for p, evenings in self.named_in.items() if p not in player_ids},
        )

    def keeping(self, players: Mapping[str, Player]) -> "Roster":
        """Calls off their deletion, even if it is done."""
        taken, back = self.ids_by_name(), {}
        for player_id in players.keys() - self.players.keys():
            back[player_id] = player = players[player_id]
            if match_key(player.name) in taken:
                back[player_id] = player.but(name=f"{player.name[:30]} ({player_id[:9]})")
        return self.but(players=self.players | back).spared(players)

    def spared(self, player_ids: Collection[str]) -> "Roster":
        return self.but(deleting={p: token for p, token in self.deleting.items() if p not in player_ids})

    def spellings(self) -> dict[str, str]:
        """Every name and remembered spelling, with its player's name. Whoever bears a name now has it."""
        names = {player.name: player.name for player in self.players.values()}
        remembered = [(each, player.name) for player in self.players.values() for each in player.spellings]
        bearers = Counter(map(match_key, [*names, *(each for each, _ in remembered)]))
        return names | {each: name for each, name in remembered if bearers[match_key(each)] == 1}

    def knows(self, player_id: str, spelling: str) -> bool:
        player = self.players.get(player_id)
        return player is not None and match_key(spelling) in map(match_key, player.spellings)

    def remembering(self, spellings: Mapping[str, str]) -> "Roster":
        """The latest answer holds. A name that somebody bears is never another's spelling."""
        taken = {GHOST, *self.ids_by_name()}
        new = {
            spelling: player
            for spelling, player in spellings.items()
            if player in self.players and match_key(spelling) not in taken and _is_name(spelling)
            if not self.knows(player, spelling)
        }
        return self.forgetting(new, self.players)._also_called(new)

    def forgetting(self, spellings: Iterable[str], player_ids: Iterable[str]) -> "Roster":
        gone, players = set(map(match_key, spellings)), dict(self.players)
        for player_id in player_ids:
            kept = [each for each in players[player_id].spellings if match_key(each) not in gone]
            players[player_id] = players[player_id].but(spellings=kept)
        return self.but(players=players)

    def _also_called(self, spellings: Mapping[str, str]) -> "Roster":
        players = dict(self.players)
        used = sum(len(each.encode()) for player in players.values() for each in player.spellings)
        for spelling, player_id in spellings.items():
            used += len(spelling.encode())
            others = [each for each in players[player_id].spellings if match_key(each) != match_key(spelling)]
            if used <= MAX_SPELLING_BYTES:
                players[player_id] = players[player_id].but(spellings=[*others, spelling][-MAX_SPELLINGS:])
        return self.but(players=players)

    def erasing(self, player_ids: Sequence[str]) -> "Roster":
        taken = {match_key(p.name) for other, p in self.players.items() if other not in player_ids}
        labels = (f"{ERASED} {number}" for number in range(1, MAX_PLAYERS + 1))
        free = (label for label in labels if match_key(label) not in taken)
        erased = {
            p: self.players[p].with_status("retired").but(name=next(free), spellings=[], external_id=None)
            for p in player_ids
        }
        return self.but(players=self.players | erased, erased=sorted({*self.erased, *player_ids}))

    def is_erased(self, player_id: str) -> bool:
        """Unless she has been given a name again."""
        if player_id in self.players:
            return bool(_ERASED_NAME.fullmatch(self.name(player_id)))
        return player_id in self.erased

    def without_surnames(self) -> Callable[[str], str]:
        """For words that someone typed, such as Christmas at the Pruitts’."""
        names = [name for p in self.players.values() for name in (p.name, *p.spellings)]
        short = {name: with_initial(name) for name in names if not _ERASED_NAME.fullmatch(name)}
        shown = {word for name in short.values() for word in name.split()}
        hidden = {word for name in short for word in re.findall(r"[^\W\d]{2,}", name)} - shown
        surnames = {word + plural: f"{word[0].upper()}." for word in hidden for plural in ("", "s")}
        return rewording(surnames | short)

    def with_initials(self, but_for: Collection[str] = ()) -> "Roster":
        seen: Counter[str] = Counter()
        players = {}
        for player_id, player in self.players.items():
            short = player.name if _ERASED_NAME.fullmatch(player.name) else with_initial(player.name)
            seen[short] += 1
            if seen[short] > 1:
                short = f"{short} ({seen[short]})"
            players[player_id] = player if player_id in but_for else player.but(name=short, spellings=[])
        return self.but(players=players)


def _is_name(text: str) -> bool:
    try:
        return checked_new_name(text) == text
    except ValueError:
        return False


def _check_new_name(name: str, field: str) -> None:
    try:
        checked_new_name(name)
    except ValueError as error:
        raise Impossible(f"{error}.", field) from None


def name_key(name: str) -> str:
    return match_key(first_name_first(unnumbered(name)))


def namesakes(roster: Roster, merges: Mapping[str, str]) -> defaultdict[str, list[str]]:
    """The people who go by each `name_key`."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for player_id, player in roster.players.items():
        people, person = found[name_key(player.name)], merges.get(player_id, player_id)
        if person not in people:
            people.append(person)
    return found


def with_guests(roster: Roster, names: Mapping[str, str], field: str) -> Roster:
    """`names` are by the ids that they are to have. Each is a new person."""
    players, taken = dict(roster.players), set(roster.ids_by_name())
    choices: dict[str, Iterator[str]] = {}  # a hundred namesakes go on counting where the last one stopped
    for player_id, name in names.items():
        if player_id in players:
            continue
        _check_name(name, field)
        free = next(
            each for each in choices.setdefault(name, numberings(name)) if match_key(each) not in taken
        )
        taken.add(match_key(free))
        players[player_id] = Player(name=free, sub=True, guest=True)
    if len(players) > MAX_PLAYERS:
        raise Impossible(roster.why_full, field)
    return roster.with_newcomers(players)


def _check_name(name: str, field: str) -> None:
    try:
        checked_new_name(name)
    except ValueError as error:
        raise Impossible(f"“{name[:30]}”: {error}.", field) from None
    if match_key(name) == GHOST:
        raise Impossible("The name Ghost is kept for empty seats.", field)
