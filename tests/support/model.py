"""A naive league, kept beside the service: plain dicts, recounted from nothing for every question."""

from collections import Counter, defaultdict
from datetime import date

from chalicelib.club.periods import find_period
from chalicelib.service.standings.counting import basis
from chalicelib.service.standings.standings import read_standings
from chalicelib.store import kinds

DAYS = [date(2025, 12, 31), date(2026, 1, 1), date(2026, 1, 31), date(2026, 2, 1)]
FIELDS = ("evenings", "wins", "losses", "ties", "buncos", "points")


class NaiveLeague:
    def __init__(self):
        self.dates, self.results, self.cards, self.seasons, self.merges = {}, {}, {}, {}, {}

    def periods(self):
        months = {
            f"{day:%Y-%m}": [d for d in DAYS if (d.year, d.month) == (day.year, day.month)] for day in DAYS
        }
        years = {str(day.year): [d for d in DAYS if d.year == day.year] for day in DAYS}
        return (
            months | years | {name: [d for d in DAYS if a <= d <= b] for name, (a, b) in self.seasons.items()}
        )

    def recount(self, days):
        totals = defaultdict(Counter)
        for evening in (evening for evening, day in self.dates.items() if day in days):
            for player, night in self._night(evening).items():
                totals[player].update(night, evenings=1)
        totals.pop("ghost", None)
        return {player: tuple(total[field] for field in FIELDS) for player, total in totals.items()}

    def _night(self, evening):
        night = defaultdict(Counter)
        for result in (result for (where, *_), result in self.results.items() if where == evening):
            for ours, theirs in ((result["a"], result["b"]), (result["b"], result["a"])):
                lead = ours["points"] - theirs["points"]
                for player in ours["players"]:
                    counts = night[self.merges.get(player, player)]
                    counts["wins" if lead > 0 else "losses" if lead < 0 else "ties"] += 1
                    counts.update(points=ours["points"], buncos=result["buncos"].get(player, 0))
        cards = {self.merges.get(p, p): card for (where, p), card in self.cards.items() if where == evening}
        return night | cards

    def disagreements(self, context):
        """Periods whose served standings, or whose stored document, differ from the recount."""
        wrong = []
        for period, days in self.periods().items():
            expected = self.recount(days)
            served = {
                p.id: tuple(getattr(p, field) for field in FIELDS)
                for p in read_standings(context, period).players
            }
            # Reading can make up for a missing document, but the handler must not rely on that.
            stored = context.docs.read(kinds.STANDINGS.all(context.generation).at(period))
            current = stored and stored.basis == basis(
                context.club, find_period(period, context.club.seasons)
            )
            if served != expected or (expected and not current):
                wrong.append(period)
        return wrong
