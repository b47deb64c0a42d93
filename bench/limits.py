"""One club at every limit, with names that barely compress: the largest item and the largest answer."""

import base64
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

from bench.clubs import YEAR, make_club, result
from bench.harness import report
from bench.meter import Metered
from chalicelib.club.club import MAX_SEASONS
from chalicelib.club.periods import MAX_EVENINGS
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.versions import KEPT_VERSIONS
from chalicelib.game.limits import MAX_GAMES, MAX_TABLES
from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import MAX_ROLLS, Play, Roll
from chalicelib.local.backends import open_folder
from chalicelib.sheets.grid import MAX_ROWS
from chalicelib.web.shell.assets import assets_version

CLUB, BIG = "/v1/clubs/bench", "e" * 40
E = f"{CLUB}/evenings/{BIG}"
ROOMY_KB = 300  # the store itself refuses 400, so that would be no goal


class AtTheLimits:
    def __init__(self, service: Metered) -> None:
        self.service, self.must, self.dice = service, service.must, Random(6)
        self.players: list[str] = []
        self.times: list[tuple[float, str]] = []
        self.answers: dict[str, int] = {}

    def name(self) -> str:
        return "".join(chr(self.dice.randint(0x400, 0x481)) for _ in range(80))

    def is_refused(self, method: str, path: str, body: object, limit: int) -> None:
        answer = self.service.call(method, path, body)
        if (
            answer["statusCode"] not in (413, 422)
            or f"{limit:,}" not in base64.b64decode(answer["body"]).decode()
        ):
            raise RuntimeError(f"{path} went past its limit of {limit}")

    def fill(self) -> None:
        for _ in range(2):
            names = {"players": [{"name": self.name()} for _ in range(MAX_PLAYERS // 2)]}
            self.players += [
                player["id"] for player in self.must("POST", f"{CLUB}/players", names)["players"]
            ]
        self.is_refused("POST", f"{CLUB}/players", {"players": [{"name": "One more"}]}, MAX_PLAYERS)
        self.must(
            "PUT",
            E,
            {"date": f"{YEAR}-12-31", "players": self.players[:400], "rules": {"timed_rounds": True}},
        )
        self.fill_evening()
        for number in range(MAX_EVENINGS - 1):
            self.must(
                "PUT", f"{CLUB}/evenings/e{number}", {"date": str(date(YEAR, 1, 1) + timedelta(number % 360))}
            )
            self.put_round(f"{CLUB}/evenings/e{number}/games/1/rounds/1", self.dice.sample(self.players, 400))
        self.is_refused("PUT", f"{CLUB}/evenings/more", {"date": f"{YEAR}-06-01"}, MAX_EVENINGS)
        self.fill_cards()
        self.service.stream()  # before the seasons, or every batch would count them all
        for number in range(MAX_SEASONS - 1):
            season = {"name": self.name(), "start": f"{YEAR}-01-01", "end": f"{YEAR}-12-31"}
            self.must("PUT", f"{CLUB}/seasons/{number:s>40}", season)
        self.is_refused("PUT", f"{CLUB}/seasons/more", season, MAX_SEASONS)
        self.service.stream()

    def put_round(self, path: str, players: list[str], if_match: str = "") -> None:
        tables = [result(players[start : start + 4], self.dice) for start in range(0, len(players), 4)]
        self.must("PUT", path, {"tables": tables}, if_match)

    def fill_evening(self) -> None:
        came = self.players[: 4 * MAX_TABLES]
        for game in range(1, MAX_GAMES + 1):
            for number in range(1, 7):
                for version in range(KEPT_VERSIONS if game == 1 else 1):
                    self.put_round(
                        f"{E}/games/{game}/rounds/{number}", self.dice.sample(came, 400), "*" * bool(version)
                    )
        for table in self.must("GET", f"{E}/games/1/rounds/1")["tables"]:
            teams = {side: {"players": table[side]["players"]} for side in "ab"}
            self.must("PUT", f"{E}/games/1/rounds/1/tables/{table['table']}", teams | self.rolls(), "*")

    def rolls(self) -> dict[str, Any]:
        play, rolls = Play(HouseRules(), 1, head_table=False), []
        for _ in range(MAX_ROLLS):
            rolls.append(Roll(seat=play.turn or "a1", dice=self.dice.choices(range(1, 7), k=3)))
            play.roll(rolls[-1])
        return {
            "rolls": [roll.model_dump() for roll in rolls],
            "winner": max("ab", key=play.points.__getitem__),
        }

    def fill_cards(self) -> None:
        names = {player["id"]: player["name"] for player in self.must("GET", f"{E}/live")["people"]}
        for _ in range(KEPT_VERSIONS):
            rows = [
                ",".join(map(str, [f"{YEAR}-12-31", names[p], *self.counts()])) for p in self.players[:400]
            ]
            sheet = "\n".join(["date,player,wins,losses,ties,buncos,minis,points", *rows])
            self.must("POST", f"{CLUB}/imports?replace=1", sheet.encode())

    def counts(self) -> list[int]:
        """A likely card of the evening's 72 rounds, or the import would ask about it."""
        wins, ties = self.dice.randint(20, 40), self.dice.randint(1, 9)
        return [
            wins,
            6 * MAX_GAMES - wins - ties,
            ties,
            self.dice.randint(1, 6),
            self.dice.randint(1, 9),
            self.dice.randint(500, 999),
        ]

    def ask(self, method: str, path: str, body: object = None) -> None:
        started = time.perf_counter()
        answer = self.service.call(method, path, body)
        self.times.append((time.perf_counter() - started, path))
        if answer["statusCode"] >= 500:
            raise RuntimeError(f"{path}: {answer['statusCode']}")
        self.answers[f"{method} {path.replace(BIG, 'big').split('?')[0]}, {answer['statusCode']}"] = len(
            base64.b64decode(answer["body"])
        )

    def ask_everything(self) -> None:
        parts = {
            "club": "bench",
            "evening": BIG,
            "period": f"{YEAR}-12",
            "step": "invite",
            "subject": "evenings",
            "season": "season",
            "file": "site.css",
            "version": assets_version(),
        }
        parts |= {"player": self.players[0], "game": "1", "round": "1", "table": "1"}
        for path, methods in self.service.application.app.routes.items():
            if "GET" in methods:
                self.ask("GET", path.format(**parts) + "?game=1&limit=500")
        for page in ("standings", "awards"):
            self.ask("GET", f"/clubs/bench/{page}/{YEAR}")
        for part in ("", "/story", "/race", "/luck"):
            self.ask("GET", f"{CLUB}/standings/{YEAR}{part}")
        self.ask("GET", f"{CLUB}/exports/{YEAR}/results.csv")
        slips = "date,player,wins,losses,buncos\n" + f"{'x' * 100},Ann,{'y' * 80},,\n" * MAX_ROWS
        self.ask("POST", f"{CLUB}/imports", slips.encode())
        self.is_refused("POST", f"{CLUB}/imports", f"{slips},Ann,1,1,1".encode(), MAX_ROWS)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        service = Metered(open_folder(Path(folder), create=True))
        service.key = make_club(service.store, "bench", [], size=0)
        club = AtTheLimits(service)
        club.fill()
        club.ask_everything()
    report("the largest item", service.store.largest / 1024, "KB", ROOMY_KB)
    for what in sorted(club.answers, key=club.answers.__getitem__, reverse=True)[:3]:
        report(what, club.answers[what] / 1e6, "MB", 4.5)
    for kind, goal in (("page", 3), ("answer of the API", 28)):
        for seconds, path in sorted(
            (each for each in club.times if ("/v1/" in each[1]) != (kind == "page")), reverse=True
        )[:3]:
            report(f"a slow {kind}: {path.replace(BIG, 'big').split('?')[0][-36:]}", seconds, "s", goal)
    print(
        "  refused as too large:",
        *(what.split(",")[0] for what in club.answers if what.endswith("413")),
        sep="\n    ",
    )
