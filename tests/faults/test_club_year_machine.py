"""A club's year, in a seeded random order: people come and go, and nights change."""

from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tests.support.changes import feed, planned_club
from tests.support.service import ok

DAYS = ["TU", "WE", "TH"]


class Year:
    def __init__(self, service, seed):
        self.dice, self.club = Random(seed), planned_club(service, subs_on_boards=False)
        self.today, self.schedule = date(2030, 1, 2), self.club.schedule
        self.calendar = {}  # as an app keeps it: it forgets nothing, and heeds only a higher number
        self.winners, self.done = {}, set()

    def send(self, method, path, body=None, **more):
        answer = self.club.call(method, path, body, **more)
        assert answer.status_code in (200, 201, 409, 422), answer.text
        return answer.json if answer.status_code < 300 else None

    def players(self):
        return {each["id"]: each for each in ok(self.club.get("/players"))["players"]}

    def evenings(self):
        return ok(self.club.get("/evenings"))["evenings"]

    def coming(self):
        return [e for e in self.evenings() if e["date"] >= str(self.today) and not e["closed"]]

    def someone(self):
        """By name, since ids are not seeded."""
        return self.dice.choice(sorted(self.players().values(), key=lambda each: each["name"]))["id"]

    def night(self):
        return self.dice.choice(self.coming() or self.evenings())

    def join(self):
        name, status = f"Newcomer {len(self.players())}", self.dice.choice(["member", "sub"])
        return self.send("POST", "/players", {"players": [{"name": name, "status": status}]})

    def change_standing(self):
        return self.send(
            "PATCH", f"/players/{self.someone()}", {"status": self.dice.choice(["member", "sub"])}
        )

    def leave(self):
        successor = self.dice.choice([None, self.someone()])
        if self.dice.random() < 0.3:
            return self.send("POST", f"/players/{self.someone()}/erase", {"replaced_by": successor})
        return self.send("PATCH", f"/players/{self.someone()}", {"retired": True, "replaced_by": successor})

    def merge(self):
        one, other = self.someone(), self.someone()
        undoes = self.players()[one]["merged_into"]
        answer = self.send(
            "DELETE" if undoes else "POST", f"/players/{one}/merge", None if undoes else {"into": other}
        )
        if answer:
            self.winners_follow_merges(undoes)
        return answer

    def replan(self):
        rule = f"FREQ=MONTHLY;INTERVAL={self.dice.choice([1, 1, 2])};BYDAY=2{self.dice.choice(DAYS)}"
        body = {"rule": rule, "start": str(self.today), "end": "2031-02-28", "replace": True}
        body |= self.dice.choice(
            [{}, {"time": "18:30"}, {"seats": 8}, {"hosts": [self.someone(), self.someone()]}]
        )
        answer = self.send("POST", "/schedule", body)
        self.schedule = answer["id"] if answer else self.schedule
        return answer

    def undo_plan(self):
        return self.evenings()[5:] and self.send("POST", "/schedule/undo", {"id": self.schedule})

    def move(self):
        day = str(self.today + timedelta(self.dice.randint(0, 90)))
        change = self.dice.choice(
            [{"date": day}, {"cancelled": self.dice.random() < 0.5}, {"host": self.someone()}]
        )
        return self.coming() and self.send("PATCH", f"/evenings/{self.night()['id']}", change)

    def delete(self):
        return self.coming()[2:] and self.send("DELETE", f"/evenings/{self.night()['id']}", etag="*")

    def swap(self):
        night, other = self.night(), self.night()["id"]
        path = f"/evenings/{night['id']}/hosting/{night['host'] or self.someone()}"
        return (
            self.send("POST", path + "/swap", {"evening": other})
            if night["host"]
            else self.send("PUT", path, {})
        )

    def reply(self):
        body = self.dice.choice(
            [{"answer": "in"}, {"answer": "out"}, {"answer": "out", "sub": self.someone()}]
        )
        night = (self.coming() or self.evenings())[0]
        return self.send("PUT", f"/evenings/{night['id']}/replies/{self.someone()}", body)

    def seat_everyone(self):
        path = f"/evenings/{(self.coming() or self.evenings())[0]['id']}"
        replies = ok(self.club.get(path + "/replies"))
        return self.coming() and self.send("PATCH", path, {"players": replies["in"] + replies["holding"]})

    def play(self):
        night = next((each for each in self.coming() if not each["cancelled"]), None)
        if night is None:
            return None
        self.go_to(date.fromisoformat(night["date"]))
        path = f"/evenings/{night['id']}"
        replies = ok(self.club.get(path + "/replies"))
        came = sorted(replies["in"] + replies["holding"], key=lambda each: self.players()[each]["name"])
        for player in came:
            wins = self.dice.randint(0, 24)
            ok(self.club.put(f"{path}/cards/{player}", {"wins": wins, "losses": 24 - wins, "buncos": 0}), 201)
        month = {"name": f"Season {night['id']}", "start": night["date"], "end": night["date"]}
        ok(self.club.put(f"/seasons/s-{night['id']}", month), 201)
        closed = self.send("PATCH", path, {"players": came, "closed": True})
        self.go_to(self.today + timedelta(1))
        self.winners[f"s-{night['id']}"] = self.ranked(f"s-{night['id']}")
        return closed

    def go_to(self, day):
        self.today = day
        self.club.service.set_day(day)

    def ranked(self, period):
        return sorted(
            (each["rank"], each["id"]) for each in self.club.standings(period)["boards"]["most_wins"]
        )

    def winners_follow_merges(self, undoes):
        """A merge says whose the results are. It takes nobody off a board."""
        person = self.club.service.context().merges.person
        for period, before in self.winners.items():
            self.winners[period] = self.ranked(period)
            assert undoes or {person(each) for _, each in before} <= {
                each for _, each in self.winners[period]
            }

    def check(self):
        players = self.players()
        for night in self.coming():
            host = night["host"]
            while host and players[host]["merged_into"]:
                host = players[host]["merged_into"]
            assert host is None or not players[host]["retired"]
            if night == self.coming()[0]:
                self.check_seats(night, host, players)
        assert {period: self.ranked(period) for period in self.winners} == self.winners
        self.check_calendar()

    def check_seats(self, night, host, players):
        replies = ok(self.club.get(f"/evenings/{night['id']}/replies"))
        told = replies["in"] + replies["holding"]
        assert not any(players[each]["retired"] for each in told)
        if night["players"]:
            ticked = self.club.service.context().merges.people(night["players"])
            assert set(told) <= set(ticked)
        else:
            assert len(told) <= replies["seats"] + bool(host and players[host]["sub"])
            assert host in (None, *told, *replies["out"])

    def check_calendar(self):
        for event in feed(self.club).contents.get("vevent", []):
            known = self.calendar.get(event.uid.value)
            if known is None or int(event.sequence.value) > int(known.sequence.value):
                self.calendar[event.uid.value] = event
        zone, names = ZoneInfo("America/Los_Angeles"), self.club.service.context().named
        shown = []
        for event in self.calendar.values():
            start = event.dtstart.value
            when = f"{start.astimezone(zone):%F %H:%M}" if isinstance(start, datetime) else f"{start} None"
            if event.status.value != "CANCELLED" and when >= str(self.today):
                shown.append((when, event.getChildValue("description", "")))
        listed = [
            (
                f"{each['date']} {each['time']}",
                f"Hosted by {names(each['host']).name}." if each["host"] else "",
            )
            for each in self.coming()
            if not each["cancelled"]
        ]
        assert sorted(shown) == sorted(listed)


STEPS = [
    Year.join,
    Year.change_standing,
    Year.leave,
    Year.merge,
    Year.replan,
    Year.undo_plan,
    Year.move,
    Year.delete,
    Year.swap,
    Year.seat_everyone,
    Year.play,
    *[Year.reply] * 4,
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_a_clubs_year(laptop, seed):
    year = Year(laptop, seed)
    for _ in range(6):
        for step in year.dice.sample(STEPS, len(STEPS)):
            if step(year):
                year.done.add(step)
            year.check()
    assert len(year.done) >= len(set(STEPS)) - 1
