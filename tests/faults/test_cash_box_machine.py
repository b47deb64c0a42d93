"""A treasurer keeps a real box beside the books, through a seeded year. The two never differ."""

import os
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from chalicelib.core.wording import money
from chalicelib.service.money.books import FORWARD, Books
from tests.support.service import NAMES, ok, words


class Treasurer:
    def __init__(self, service, seed):
        self.dice, self.today, self.box, self.serial = Random(seed), date(2026, 10, 1), 0, 0
        service.set_day(self.today)
        self.club = service.new_club(rules={"buy_in_cents": 500, "prizes": self.prizes()})
        self.closed, self.imports, self.last, self.merged = [], [], None, False

    def prizes(self):
        categories = self.dice.sample(["most_wins", "most_buncos", "most_losses"], 2)
        return [{"category": each, "cents": self.dice.choice([None, 700, 1250])} for each in categories]

    def fresh_id(self):
        self.serial += 1
        return f"n{self.serial}"

    def ledger(self):
        return ok(self.club.get(f"/ledger/{self.today.year}"))

    def sheet(self, evening):
        return ok(self.club.get(f"/evenings/{evening}/prizes"))

    def payouts(self, evening):
        winners = [winner for prize in self.sheet(evening)["prizes"] for winner in prize["winners"]]
        return sum((Counter({each["id"]: each["cents"]}) for each in winners), Counter())

    def card(self, evening, name):
        wins = self.dice.randint(3, 9)
        card = {"wins": wins, "losses": 12 - wins, "buncos": self.dice.randint(0, 2)}
        path = f"/evenings/{evening}/cards/{self.club.ids[name]}"
        assert (
            self.club.put(
                path, card, etag="*" if self.club.get(path).status_code == 200 else None
            ).status_code
            < 300
        )

    def close(self, evening, body=None):
        ok(self.club.post(f"/evenings/{evening}/close", body))
        self.box -= self.payouts(evening).total()
        self.closed.append(evening)

    def next_week(self):
        self.today += timedelta(7)
        self.club.service.set_day(self.today)

    def night(self):
        self.next_week()
        evening, came = (
            self.fresh_id(),
            ["Ann", *self.dice.sample(NAMES[1:10], 3), *["Lou"] * (self.dice.random() < 0.3)],
        )
        self.club.evening(evening, str(self.today), came)
        for name in came[:4]:
            self.card(evening, name)
        unpaid = came[1 : self.dice.randint(1, 3)]
        heads = len(came) - len(unpaid) - (self.merged and "Lou" in came)
        self.box += heads * ok(self.club.get(""))["rules"]["buy_in_cents"]
        self.close(evening, {"unpaid": [self.club.ids[name] for name in unpaid]})

    def fundraiser(self):
        evening, rules = (
            self.fresh_id(),
            {"buy_in_cents": 2000, "cause": "the school", "prizes": self.prizes()},
        )
        path = f"/evenings/{evening}"
        self.club.evening(evening, str(self.today + timedelta(7)), fundraiser=True, rules=rules)
        names = [f"Guest {self.fresh_id()}" for _ in range(3)]
        holders = ok(self.club.post(path + "/tickets", {"names": names, "paid": True}))["tickets"]
        self.box += 6000
        self.dice.choice([self.count, self.check])()
        self.next_week()
        ok(self.club.call("PATCH", path, {"rules": {"buy_in_cents": 2500}}))
        ok(self.club.post(path + "/door", {"player": self.club.ids["Ann"], "paid": True}))
        ok(self.club.post(path + "/door", {"player": self.club.ids["Bea"]}))
        ok(self.club.post(f"{path}/paid/{holders[0]['id']}/refund"))
        self.box += 2500 - 2000
        self.card(evening, "Ann")
        self.write(evening=evening)
        self.close(evening)

    def write(self, **more):
        kind, cents = self.dice.choice(["income", "spending"]), self.dice.randint(1, 900)
        ok(
            self.club.put(
                f"/ledger-entries/{self.fresh_id()}", {"kind": kind, "cents": cents, "text": "Odds", **more}
            ),
            201,
        )
        self.box += cents if kind == "income" else -cents

    def count(self):
        self.box += self.dice.randint(0, 300) - min(self.box, 0)
        ok(self.club.put(f"/ledger-entries/{self.fresh_id()}", {"kind": "count", "cents": self.box}), 201)
        self.last = None

    def correct(self):
        if self.closed:
            self.card(self.dice.choice(self.closed), "Ann")

    def change_a_closed_nights_prices(self):
        if self.closed:
            rules = {"buy_in_cents": self.dice.choice([400, 600]), "prizes": self.prizes()}
            ok(
                self.club.call(
                    "PATCH",
                    f"/evenings/{self.dice.choice(self.closed)}?although_closed=true",
                    {"rules": rules},
                )
            )

    def reopen(self):
        for action in ("reopen", "close") if self.closed else ():
            ok(self.club.post(f"/evenings/{self.closed[-1]}/{action}"))

    def delete(self):
        if self.closed[2:]:
            ok(self.club.call("DELETE", f"/evenings/{self.closed.pop(0)}", etag="*"))

    def change_settings(self):
        rules = {
            "buy_in_cents": self.dice.choice([300, 500, 725]),
            "round_to_cents": self.dice.choice([1, 100]),
        }
        ok(self.club.call("PATCH", "", {"rules": rules | {"prizes": self.prizes()}}))
        ok(self.club.put(f"/dues/{self.today.year}", {"cents": self.dice.choice([1000, 2000])}))

    def import_or_undo(self):
        if self.imports:
            ok(self.club.call("DELETE", f"/imports/{self.imports.pop()}"))
        else:
            day = date(2025, 1, 1) + timedelta(self.serial)
            sheet = f"Date,Player,Wins,Losses,Buncos\n{day},Cleo,9,3,1\n{day},Bea,3,9,0\n"
            self.imports.append(self.club.post("/imports", sheet.encode()).json["id"])

    def merge_or_undo(self):
        path = f"/players/{self.club.ids['Lou']}/merge"
        if not self.merged:
            self.merged = bool(ok(self.club.post(path, {"into": self.club.ids["Ann"]})))
        else:
            theirs = "&".join(f"theirs={each}" for each in self.closed)
            self.merged = not ok(self.club.call("DELETE", f"{path}?{theirs}"))

    def settle(self):
        if rows := self.ledger()["owing"]:
            row = self.dice.choice(rows)
            cents, forgiven = self.dice.choice([abs(row["cents"]), 1]), self.dice.random() < 0.2
            body = {name: row[name] for name in ("kind", "evening", "period", "player")}
            line = ok(
                self.club.post(
                    "/ledger-payments", body | {"owed": row["cents"], "cents": cents, "forgiven": forgiven}
                )
            )
            moved = 0 if forgiven else cents if row["cents"] > 0 else -cents
            self.box, self.last = self.box + moved, (line, moved)

    def undo(self):
        if self.last:
            (line, moved), self.last = self.last, None
            ok(
                self.club.call(
                    "PATCH", f"/ledger-entries/{line['id']}", {"voided": True, "evening": line["evening"]}
                )
            )
            self.box -= moved

    def check(self):
        ledger = self.ledger()
        assert ledger["kitty_cents"] == ledger["brought_forward_cents"] + ledger["balance_cents"] == self.box
        for evening in self.closed[-3:]:
            cash, merges = self.club.service.context().cash(evening), self.club.service.context().merges
            if any(each.forgiven for each in (*cash.handouts, *cash.entries.values())):
                continue
            in_books = Counter()
            for handout in (each for each in cash.handouts if not each.voided):
                in_books.update(merges.added_up(handout.cents))
            rows = [row for row in ledger["owing"] if row["evening"] == evening]
            in_books.subtract({row["player"]: row["cents"] for row in rows if row["kind"] == "prize"})
            assert in_books == self.payouts(evening)
            if raised := self.sheet(evening)["raised_cents"]:
                assert f"{money(raised, '$')} raised" in words(
                    self.club.page(f"/evenings/{evening}/board").text
                )
                still_to_hand = -sum(row["cents"] for row in rows if row["kind"] == "cause")
                assert still_to_hand == raised - cash.handed_over


STEPS = [
    "night",
    "night",
    "fundraiser",
    "write",
    "count",
    "correct",
    "change_a_closed_nights_prices",
    "reopen",
    "delete",
    "change_settings",
    "import_or_undo",
    "merge_or_undo",
    "settle",
    "settle",
    "settle",
    "undo",
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_the_kitty_is_what_the_box_holds(laptop, seed):
    treasurer = Treasurer(laptop, seed)
    for _ in range(5):
        for step in treasurer.dice.sample(STEPS, len(STEPS)):
            getattr(treasurer, step)()
            treasurer.check()


@pytest.mark.parametrize("seed", range(12 if os.environ.get("BUNCO_SOAK") else 1))
@pytest.mark.long
def test_books_that_carry_years_forward_say_what_the_whole_books_say(laptop, monkeypatch, seed):
    treasurer, sums = Treasurer(laptop, seed), set()

    def read():
        return treasurer.ledger(), words(treasurer.club.page("/books").text)

    for step in treasurer.dice.sample(STEPS * 4, 4 * len(STEPS)):
        treasurer.today += timedelta(treasurer.dice.choice([0, 0, 60]))
        treasurer.next_week()
        getattr(treasurer, step)()
        while treasurer.dice.random() < 0.85:
            treasurer.settle()
        if treasurer.dice.random() < 0.7:
            laptop.settle()
        carrying = read()
        sums.add(Books.of(laptop.context()).written.get(FORWARD))
        with monkeypatch.context() as whole:
            whole.setattr(Books, "of", lambda context, *_: Books.whole(context))
            assert carrying == read()
    assert len(sums) > 3
