from collections import Counter, defaultdict
from random import Random

import pytest

from chalicelib.store import kinds
from tests.support.service import ok, table_path, words

DAYS = ["2023-05-01", "2024-05-01", "2024-06-01", "2025-05-01"]


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def hall(club):
    club.service.settle()
    return ok(club.get("/records"))


def announced(club, evening):
    club.service.settle()
    records = ok(club.get(f"/evenings/{evening}/prizes"))["records"]
    return [(r["id"], r["value"], r["previous"], [h["name"] for h in r["holders"]]) for r in records]


def night(club, evening, day, wins, **more):
    club.evening(evening, day, **more)
    for name, count in wins.items():
        club.card(name, count, 1, evening=evening)


def test_a_record_is_announced_on_the_night_that_broke_it_and_never_on_the_first(club):
    night(club, "first", DAYS[0], {"Ann": 5})
    night(club, "outside", DAYS[1], {"Dot": 20}, in_standings=False)
    night(club, "broke", DAYS[1], {"Bea": 6, "Cleo": 6})
    night(club, "equalled", DAYS[2], {"Ann": 6})
    night(club, "later", DAYS[3], {"Ann": 9})
    assert [announced(club, evening) for evening in ("first", "outside", "equalled")] == [[], [], []]
    assert announced(club, "broke") == [("wins", 6, 5, ["Bea", "Cleo"])]
    assert "Most wins in a night: 9, by Ann. The record was 6." in words(
        club.page("/evenings/later/prizes").text
    )


def test_a_season_crowns_everyone_who_is_level_and_cards_make_no_streak(club):
    ok(club.put("/seasons/s", {"name": "Spring", "start": "2024-01-01", "end": "2024-12-31"}), 201)
    night(club, "one", DAYS[0], {"Ann": 5})
    night(club, "two", DAYS[1], {"Bea": 6, "Cleo": 6, "Ann": 2})
    found = hall(club)
    crowned = [(s["title"], [h["name"] for h in s["most_wins"]["holders"]]) for s in found["seasons"]]
    assert crowned == [("Spring", ["Bea", "Cleo"]), ("2023", ["Ann"])]
    assert [record["id"] for record in found["records"]] == ["wins", "losses"]
    assert "Bea and Cleo" in words(club.page("/records").text)


def test_one_win_is_no_record_for_wins_in_a_row(club):
    club.evening()
    club.record()
    assert "streak" not in served(club)
    club.record(round=2)
    assert {(value, name) for value, name, *_ in served(club)["streak"]} == {(2, "Ann"), (2, "Bea")}


def test_a_year_is_crowned_only_once_it_has_results_outside_the_seasons(club):
    ok(club.put("/seasons/s", {"name": "Winter", "start": "2023-09-01", "end": "2024-05-31"}), 201)
    night(club, "one", DAYS[1], {"Ann": 5})
    club.evening("party", DAYS[2], came=["Ann", "Bea"])
    assert [season["title"] for season in hall(club)["seasons"]] == ["Winter"]
    club.card("Bea", 1, 1, evening="party")
    assert [season["title"] for season in hall(club)["seasons"]] == ["2024", "Winter"]


def test_prizes_are_counted_at_closing_and_follow_a_later_change(club):
    def prizes():
        club.service.settle()
        context = club.service.context()
        return context.read(kinds.SUMMARY.all(context.generation).at("2023")).prizes

    night(
        club,
        "one",
        DAYS[0],
        {"Ann": 5, "Bea": 2},
        rules={"prizes": [{"category": c} for c in ("most_wins", "most_losses", "traveller")]},
    )
    club.card("Cleo", 1, 0, evening="one")
    assert prizes() == {}
    ok(club.call("PATCH", "/evenings/one", {"closed": True}))
    assert sorted(club.names(prizes())) == ["Ann", "Bea"]
    ok(club.call("PATCH", "/evenings/one", {"traveller": club.ids["Cleo"]}))
    assert prizes()[club.ids["Cleo"]] == 1


class Naive:
    """Plain dicts beside the service. Eve plays only on the night `c`, in Dot's place, so they can be merged."""

    def __init__(self, club, dice):
        self.club, self.dice, self.results, self.deleted, self.merged = club, dice, {}, set(), False
        self.days = {evening: dice.choice(DAYS) for evening in "abc"}
        for evening, day in self.days.items():
            club.evening(evening, day)

    def record(self, evening):
        number, buncos = self.dice.randint(1, 4), self.dice.randint(0, 1)
        seats = self.dice.sample(["Ann", "Bea", "Cleo", "Eve" if evening == "c" else "Dot"], 4)
        if self.merged and evening == "c":
            return
        body = self.club.result(seats, buncos={seats[0]: buncos})
        etag = "*" if (evening, number) in self.results else None
        assert self.club.put(table_path(evening, 1, number), body, etag=etag).status_code < 300
        self.results[evening, number] = seats, buncos

    def void(self, evening):
        for key in [key for key in self.results if key[0] == evening and self.results[key]][:1]:
            ok(self.club.call("DELETE", table_path(evening, 1, key[1]), etag="*"))
            self.results[key] = None

    def move(self, evening):
        self.days[evening] = self.dice.choice(DAYS)
        ok(self.club.call("PATCH", f"/evenings/{evening}", {"date": self.days[evening]}))

    def merge(self, _):
        path, into = f"/players/{self.club.ids['Eve']}/merge", {"into": self.club.ids["Dot"]}
        if self.merged:
            later = ok(self.club.get(path.replace("/merge", "/since-merge")))["evenings"]
            if not later:
                ok(self.club.call("DELETE", path))
                self.merged = False
        else:
            ok(self.club.post(path, into))
            self.merged = True

    def delete(self, evening):
        if not self.deleted:
            ok(self.club.call("DELETE", f"/evenings/{evening}", etag="*"))
            self.deleted.add(evening)

    def figures(self):
        found = defaultdict(Counter)
        for evening in self.days.keys() - self.deleted:
            running = {}
            for number in range(1, 5):
                seats, buncos = self.results.get((evening, number)) or ([], 0)
                seats = ["Dot" if name == "Eve" and self.merged else name for name in seats]
                running = {name: running.get(name, 0) + 1 for name in seats[:2]}
                for seat, name in enumerate(seats):
                    found["wins" if seat < 2 else "losses"][name, evening] += 1
                    found["buncos"][name, evening] += buncos if seat == 0 else 0
                    found["streak"][name, evening] = max(found["streak"][name, evening], running.get(name, 0))
        found["streak"] = Counter({key: run for key, run in found["streak"].items() if run > 1})
        return {measure: +values for measure, values in found.items() if +values}

    def records(self):
        return {measure: self.holders(values) for measure, values in self.figures().items()}

    def broken_on(self, evening):
        day, found = self.days[evening], {}
        others = {other for other in self.days if other != evening and self.days[other] <= day}
        played = {night for values in self.figures().values() for _, night in values}
        if all(self.days[other] == day for other in others & played):
            return found
        for measure, values in self.figures().items():
            value = max((v for (_, night), v in values.items() if night == evening), default=0)
            previous = max((v for (_, night), v in values.items() if night in others), default=0)
            if value > previous > 0:
                found[measure] = value, previous
        return found

    def holders(self, values):
        best, nights = max(values.values()), defaultdict(list)
        for (name, evening), value in values.items():
            if value == best:
                nights[name].append((self.days[evening], evening))
        return {(best, name, *min(hers), len(hers)) for name, hers in nights.items()}


def served(club):
    return {
        r["id"]: {(r["value"], h["name"], h["date"], h["evening"], h["times"]) for h in r["holders"]}
        for r in hall(club)["records"]
    }


@pytest.mark.parametrize("seed", range(3))
def test_records_equal_a_naive_recount_even_without_their_summaries(club, seed):
    naive = Naive(club, dice := Random(seed))
    for step in range(36):
        acts = [naive.record] * 6 + [naive.void, naive.move, naive.merge]
        act = naive.delete if step == 28 else dice.choice(acts)
        act(dice.choice(sorted(naive.days.keys() - naive.deleted)))
        assert served(club) == naive.records(), (step, act)
        evening = sorted(naive.days.keys() - naive.deleted)[step % 2]
        announced = ok(club.get(f"/evenings/{evening}/prizes"))["records"]
        assert {r["id"]: (r["value"], r["previous"]) for r in announced} == naive.broken_on(evening), step
    whole, context = hall(club), club.service.context()
    for kind in (kinds.ALL_TIME, kinds.SUMMARY, kinds.DETAIL):
        context.docs.delete_all(kind.all(context.generation))
        assert hall(club) == whole


def test_a_merge_shows_before_the_stream_has_followed_it(club):
    night(club, "one", DAYS[0], {"Eve": 5})
    night(club, "two", DAYS[3], {"Dot": 5})
    club.service.settle()
    ok(club.post(f"/players/{club.ids['Eve']}/merge", {"into": club.ids["Dot"]}))
    (holder,) = ok(club.get("/records"))["records"][0]["holders"]
    assert (holder["name"], holder["evening"], holder["times"]) == ("Dot", "one", 2)
