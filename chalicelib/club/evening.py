"""An evening: when it was, who came for which rounds, and what was written down for the prizes."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from datetime import date as Date

from chalicelib.club.evening_details import CALENDAR_FIELDS, EveningDetails
from chalicelib.club.keys import KeyRecord
from chalicelib.club.rounds import FIRST, Place
from chalicelib.club.traveller import HandOver, in_order, standing
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST
from chalicelib.game.prize_list import Prize
from chalicelib.game.prizes import fixed_sums
from chalicelib.game.rules import HouseRules
from chalicelib.game.seating import Seats, fit, settled

MAX_DRAWS = 60


class Draw(Model):
    title: str  # the prize may be renamed or taken off the list afterwards
    winner: str
    among: list[str]
    at: datetime
    not_here: list[str] = []  # drawn before her, in order


class Stay(Model):
    first: Place = FIRST
    last: Place | None = None
    earlier: list[tuple[Place, Place]] = []  # first and last round of each time before she came back

    def holds(self, place: Place) -> bool:
        if any(first <= place <= last for first, last in self.earlier):
            return True
        return self.first <= place and (self.last is None or place <= self.last)

    def resumed(self, from_round: Place, rules: HouseRules) -> "Stay":
        """She is there `from_round` on."""
        so_far = self.ended(from_round, rules)
        if so_far is None or so_far.last is None:
            return Stay(first=from_round)
        if so_far.last == from_round.before(rules):  # she misses no round
            return so_far.but(last=None)
        return Stay(first=from_round, earlier=[*so_far.earlier, (so_far.first, so_far.last)])

    def ended(self, from_round: Place, rules: HouseRules) -> "Stay | None":
        """What is left of it if she is gone `from_round` on."""
        end = from_round.before(rules)
        if end is None:
            return None
        times = [*self.earlier, (self.first, self.last or end)]
        kept = [(first, min(last, end)) for first, last in times if first <= end]
        if not kept:
            return None
        first, last = kept.pop()
        return Stay(first=first, last=last, earlier=kept)


MAX_DATE_MOVES = 100
MAX_TICKETS = 600
LINKS_LAST = timedelta(weeks=2)
PRIZE_FIELDS = (
    "traveller",
    "door_prize",
    "roll_offs",
    "rolled_off_among",
    "recorded_winners",
    "draws",
    "pot_cents",
    "players",
    "tickets",
)


WHO_CAME = {*PRIZE_FIELDS, "hand_overs", "left", "stays", "first_seating", "saved_seats"}


class Plans(Model):
    """All that a new schedule may change of a night."""

    date: Date
    time: str | None = None
    seats: int | None = None
    host: str | None = None
    place: str | None = None
    note: str | None = None
    cancelled: bool = False
    moves: int = 0
    moved_from: Date | None = None
    planned_for: Date | None = None


class Replanned(Model):
    by: str  # the schedule's id
    before: Plans
    after: Plans


class Evening(Model):
    date: Date
    rules: HouseRules
    players: list[str] = []  # who is here now, or stayed to the end
    title: str | None = None
    host: str | None = None
    closed: bool = False
    in_standings: bool = True
    pot_cents: int | None = None
    traveller: str | None = None
    door_prize: str | None = None
    roll_offs: dict[str, str] = {}
    recorded_winners: dict[str, str] = {}
    draws: dict[str, Draw] = {}
    currency: str | None = None  # the club's when it was first closed
    # Every one is kept, so that a handler that runs late still empties the right tally.
    former_dates: list[Date] = []
    rolled_off_among: dict[str, list[str]] = {}
    hand_overs: list[HandOver] = []
    left: list[str] = []
    stays: dict[str, Stay] = {}  # of those who came late or left early
    first_seating: list[Seats] = []
    # When each last came, went or was moved, for a table that ran ahead.
    reseated_at: dict[str, datetime] = {}
    keys: list[KeyRecord] = []
    deleted_at: datetime | None = None
    has_final: bool = False  # set before one is first seated, so that no other night pays to look for it
    reseatings: int = 0  # rises when a past round's seats are corrected, for polls that do not read it
    edition: int = 0  # rises when the standings must follow, so that a key or a title recounts nothing
    time: str | None = None
    place: str | None = None
    note: str | None = None
    seats: int | None = None
    cancelled: bool = False
    fundraiser: bool = False  # guests come through the door, and keep their first table
    tickets: list[str] = []  # who is expected at the door
    games: int | None = None
    collect_cards: bool = False
    saved_seats: dict[str, int] = {}  # for friends, by the guest at whose table they are
    is_planned: bool = False  # entered ahead, and not yet opened, played or closed
    schedule: str | None = None  # the one that made it, and must not make it again once it is deleted
    sequence: int = 0  # rises with whatever a calendar shows
    changed_at: datetime | None = None  # when the sequence last rose
    moves: int = 0  # a reply is for one date, so those from before a move do not count
    moved_from: Date | None = None
    planned_for: Date | None = None  # the schedule's date that it stands for, wherever she has moved it
    replanned: Replanned | None = None  # the last time, for its undo
    closed_at: datetime | None = None

    @property
    def is_held(self) -> bool:
        return not self.is_planned and not self.cancelled

    @property
    def is_for_a_cause(self) -> bool:
        return self.fundraiser or bool(self.rules.cause)

    @property
    def has_money(self) -> bool:
        return bool(self.rules.buy_in_cents or self.pot_cents or fixed_sums(self.rules))

    def following(self, old: "Evening", at: datetime) -> "Evening":
        """The last step of a change, which tells calendars and the standings to follow."""
        evening = self
        if self.is_planned and (self.players or self.closed):
            evening = evening.but(is_planned=False)
        if self.closed != old.closed:  # a link that has ended does not come back with a reopening
            evening = evening.but(closed_at=at if self.closed else None, keys=self._outliving(old, at))
        if old.players:
            evening = evening.reseating(set(self.players) ^ set(old.players), at)
        if evening._counted() != old._counted():
            evening = evening.but(edition=old.edition + 1)
        if any(getattr(self, name) != getattr(old, name) for name in CALENDAR_FIELDS):
            evening = evening.but(sequence=old.sequence + 1, changed_at=at)
        return evening

    def reseating(self, players: Collection[str], at: datetime) -> "Evening":
        return self.but(reseated_at=self.reseated_at | dict.fromkeys(sorted(players), at))

    def _counted(self) -> list[object]:
        """What derived documents follow. Prizes are counted only once the evening is closed."""
        facts: list[object] = [self.date, self.in_standings, self.deleted_at]
        facts += [self.is_planned, self.cancelled, self.host, self.rules]
        if self.closed:
            facts += [getattr(self, name) for name in PRIZE_FIELDS]
        return facts

    def has_ended(self, now: datetime) -> bool:
        closed_at = self.closed_at or datetime.combine(self.date, datetime.max.time(), UTC)
        return self.closed and now >= closed_at + LINKS_LAST

    def live_keys(self, now: datetime) -> list[KeyRecord]:
        """They end two weeks after it was closed, or after they were made if that is later."""
        return [each for each in self.keys if not self.has_ended(now) or now < each.created_at + LINKS_LAST]

    def _outliving(self, old: "Evening", now: datetime) -> list[KeyRecord]:
        return [record for record in self.keys if record in old.live_keys(now) or record not in old.keys]

    def hosted_by(self, host: str | None) -> "Evening":
        """The old hostess's link leaves with her, as do the place and the note, which tell of her home."""
        if self.host in (None, host):
            return self.but(host=host)
        evening = self.without_host_link().but(host=host)
        return evening if self.fundraiser else evening.but(place=None, note=None)

    def hosted_as(self, other: "Evening") -> "Evening":
        """By the hostess of another night, who brings her place and her note."""
        evening = self.hosted_by(other.host)
        if other.host is None or self.fundraiser or other.fundraiser:
            return evening
        if self.host is None:
            return evening.but(place=other.place or self.place, note=other.note or self.note)
        return evening.but(place=other.place, note=other.note)

    @property
    def rounds(self) -> int | None:
        """On a whole card, once the number of games is known."""
        return self.games and self.games * len(self.rules.targets)

    def without_host_link(self) -> "Evening":
        return self.but(keys=[record for record in self.keys if record.kind != "host"])

    def forgetting(self, players: Collection[str]) -> "Evening":
        """Those who were unticked before they could play."""
        return self.but(
            left=[player for player in self.left if player in self.stays or player not in players],
            reseated_at={player: at for player, at in self.reseated_at.items() if player not in players},
        )

    def replanning(self, plans: Plans) -> "Evening":
        return self.hosted_by(plans.host).on(plans.date).but(**dict(plans), sequence=self.sequence + 1)

    def passing_on(self, leaving: Collection[str], successor: str | None, can_come: bool = True) -> "Evening":
        """A coming night without someone who has left. A fundraiser keeps her seat, which is a ticket's."""
        evening = self.hosted_by(successor) if self.host in leaving else self
        if self.fundraiser:
            return evening
        ticks = [(successor if can_come else None) if each in leaving else each for each in self.players]
        return evening.with_players(list(dict.fromkeys(filter(None, ticks))), FIRST)

    @property
    def last_planned_by(self) -> str | None:
        return self.replanned.by if self.replanned else self.schedule

    @property
    def plans(self) -> Plans:
        return Plans(**{name: getattr(self, name) for name in Plans.model_fields})

    def edited(self, details: EveningDetails, from_round: Place = FIRST) -> "Evening":
        """A change of players holds `from_round` on."""
        changes = details.given()
        day = changes.pop("date", None) or self.date
        rules = self.rules.edited(sent) if (sent := changes.pop("rules", None)) else self.rules
        players = [player for player in changes.pop("players", self.players) if player != GHOST]
        # With more or fewer rounds to a game, another round may be the next.
        last_round = from_round.before(self.rules)
        next_round = last_round.after(rules) if last_round else from_round
        edited = self.hosted_by(changes.get("host", self.host)).but(**changes, rules=rules)
        edited = edited.on(day)._joining_in(next_round, instead_of=from_round)
        return edited.with_players(players, next_round)

    def named_for(self, prize: Prize) -> str | None:
        """The winner of a prize that is written down or drawn."""
        if prize.category == "traveller":
            return self.traveller
        if prize.category == "door_prize":
            return self.door_prize
        if prize.id in self.draws:
            return self.draws[prize.id].winner
        if prize.category == "recorded":
            return self.recorded_winners.get(prize.id)
        return None

    @property
    def came(self) -> list[str]:
        """Everyone who was there for a round. Whoever was unticked before she could play is not."""
        return self.players + [player for player in self.left if player in self.stays]

    def is_there(self, player: str, place: Place) -> bool:
        if player in self.stays:
            return self.stays[player].holds(place)
        return player not in self.left

    def there_for(self, place: Place) -> list[str]:
        return [player for player in self.came if self.is_there(player, place)]

    def handing_over(self, hand_over_id: str, new: HandOver | None) -> "Evening":
        """Adds, replaces or takes back one hand-over."""
        others = [each for each in self.hand_overs if each.id != hand_over_id]
        return self.with_hand_overs([*others, new] if new else others)

    def with_hand_overs(self, hand_overs: Sequence[HandOver]) -> "Evening":
        kept = in_order(hand_overs)
        holders = [each.player for each in standing(kept)]
        return self.but(hand_overs=kept, traveller=holders[-1] if holders else None)

    def with_players(self, players: Sequence[str], from_round: Place) -> "Evening":
        if set(players) == set(self.players):
            return self
        evening = self
        for player in self.players:
            if player not in players:
                evening = evening._leaving(player, from_round)
        for player in players:
            if player not in self.players:
                evening = evening._arriving(player, from_round)
        return evening.but(players=list(players))._seated_first(from_round)

    def with_player(self, player: str, here: bool, from_round: Place) -> "Evening":
        if here:
            return self._arriving(player, from_round)._seated_first(from_round)
        return self._leaving(player, from_round)._seated_first(from_round)

    def _arriving(self, player: str, from_round: Place) -> "Evening":
        stay = Stay(first=from_round)
        if player in self.came:
            stay = self.stays.get(player, Stay()).resumed(from_round, self.rules)
        return self._staying(player, stay).but(
            players=list(dict.fromkeys([*self.players, player])),
            left=[other for other in self.left if other != player],
        )

    def _leaving(self, player: str, from_round: Place) -> "Evening":
        if player in self.left and not self.is_there(player, from_round):
            return self
        stay = None
        if player in self.came:
            stay = self.stays.get(player, Stay()).ended(from_round, self.rules)
        return self._staying(player, stay or Stay()).but(
            players=[other for other in self.players if other != player],
            left=list(dict.fromkeys([*self.left, player])),
        )

    def _joining_in(self, place: Place, instead_of: Place) -> "Evening":
        waiting = {player: stay for player, stay in self.stays.items() if stay.first == instead_of}
        moved = {player: stay.but(first=place) for player, stay in waiting.items()}
        return self.but(stays=self.stays | moved)

    def _staying(self, player: str, stay: Stay) -> "Evening":
        stays = self.stays | {player: stay}
        if stay == Stay():
            del stays[player]
        return self.but(stays=stays)

    def _seated_first(self, from_round: Place) -> "Evening":
        if from_round != FIRST:
            return self
        if self.fundraiser:
            saved = {p: count for p, count in self.saved_seats.items() if count and p in self.players}
            return self.but(first_seating=settled(self.first_seating, self.players, saved), saved_seats=saved)
        return self.but(first_seating=fit(self.first_seating, self.players))

    def on(self, day: Date) -> "Evening":
        if day == self.date:
            return self
        former = sorted({*self.former_dates, self.date} - {day})
        if len(former) > MAX_DATE_MOVES:
            raise Impossible(f"A night can be moved to at most {MAX_DATE_MOVES} other dates.", "date")
        moved = self.but(date=day, former_dates=former)
        return moved if self.closed else moved.but(moves=self.moves + 1, moved_from=self.date)
