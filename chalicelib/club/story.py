"""A period's story, in sentences that stay true when players tie. Each function gives "" if it has none."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, takewhile

from chalicelib.club.ranking import Measure, Stage, measured, top_of
from chalicelib.club.summaries import PlayedNight
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import counted, full_stop, joined, spoken

NAMED = 3
_ONE = {"wins": "win", "buncos": "bunco", "losses": "loss"}


def amount_of(value: int, measure: Measure) -> str:
    return counted(value, _ONE[measure], measure)


def in_words(names: Collection[str]) -> str:
    """A crowd is counted, since naming some of those who tie would slight the rest."""
    if len(names) > NAMED:
        return f"{len(names)} players"
    return joined(sorted(names, key=alphabetical))


def short_day(day: date) -> str:
    return f"{day:%B} {day.day}"


@dataclass(frozen=True)
class Teller:
    """It never uses a period's title: the page has it, and an organiser's title fits no sentence."""

    name: Callable[[str], str]

    def who(self, players: Collection[str]) -> str:
        return in_words([self.name(player) for player in players])

    def standing(self, wins: Mapping[str, int], is_over: bool) -> str:
        top = top_of(wins)
        if not top.players:
            return ""
        who, amount = self.who(top.players), amount_of(top.value, "wins")
        if len(top.players) > 1:
            verb = "share first place" if is_over else "share the lead"
            return f"{who} {verb}, with {amount} each."
        opening = f"{who} {'finishes first' if is_over else 'leads'} with {amount}"
        chasing = top_of({player: value for player, value in wins.items() if value < top.value})
        if not chasing.players:
            return f"{opening}."
        return full_stop(f"{opening}, {top.value - chasing.value} ahead of {self.who(chasing.players)}")

    def turn(self, race: Sequence[Stage], measure: Measure, season: str, since: date, is_over: bool) -> str:
        """The latest change at the top, if it came on or after `since`. `season` is as in "the year"."""
        for before, after in reversed(list(pairwise(race))):
            if after.day < since or not before.top.players:
                break
            if set(before.top.players) == set(after.top.players):
                continue
            when = f"on {short_day(after.day)}"
            if is_over and after is race[-1]:
                when = "on the last night"
            return f"In {season}’s race for {measure}, {self._change(before, after, when)}."
        return ""

    def _change(self, before: Stage, after: Stage, when: str) -> str:
        were, are = set(before.top.players), set(after.top.players)
        passed, risen = were - are, are - were
        if not passed:
            verb = _agreeing(risen, "draws", "draw")
            return f"{self.who(risen)} {verb} level with {self.who(were)} {when}, at {after.top.value} each"
        behind = {after.totals[player] for player in passed}
        score = f"by {after.top.value} to {max(behind)}"
        if len(behind) > 1:
            score = f"reaching {after.top.value}"
        if are == risen:
            verb = _agreeing(are, "passes", "pass")
        elif risen:
            verb = "move ahead of"
        else:
            verb = _agreeing(are, "pulls clear of", "pull clear of")
        return f"{self.who(are)} {verb} {self.who(passed)} {when}, {score}"

    def unbroken_lead(self, race: Sequence[Stage], season: str) -> str:
        if len(race) < 2 or len(race[-1].top.players) != 1:
            return ""
        leader = race[-1].top.players
        held = list(takewhile(lambda stage: stage.top.players == leader, reversed(race)))
        if len(held) < 2:
            return ""
        first, last = held[-1].day, held[0].day
        since = short_day(first) if first.year == last.year else spoken(first)
        return f"{self.who(leader)} has led {season} outright since {since}."

    def climb(self, movement: Mapping[str, int | None], season: str) -> str:
        top = top_of({player: moved for player, moved in movement.items() if moved and moved > 1})
        if not top.players:
            return ""
        verb = _agreeing(top.players, "climbs", "each climb")
        return f"{self.who(top.players)} {verb} {top.value} places in {season}’s table."

    def best_night(self, nights: Sequence[PlayedNight], players: set[str]) -> str:
        tops = []
        for night in nights:
            ranked = {player: hers for player, hers in night.totals.items() if player in players}
            tops.append((night.day, top_of(measured(ranked, "buncos"))))
        most = max((top.value for _, top in tops), default=0)
        if most < 2:
            return ""
        best = [(day, top) for day, top in tops if top.value == most]
        rollers = {player for _, top in best for player in top.players}
        opening = f"{self.who(rollers)} {_agreeing(rollers, 'rolls', 'each roll')} {most} buncos in one night"
        if len(best) > 1:
            return f"{opening}."
        return f"{opening}, on {short_day(best[0][0])}."


def _agreeing(players: Collection[str], one: str, many: str) -> str:
    return one if len(players) == 1 else many
