"""A bot that follows a club's changes, and prints each finished night's results and each correction.

BUNCO_KEY=a-viewer-key python examples/results_bot.py http://localhost:8000 maple
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator

from club_app import Club, Refused


class Bot:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.cursor = club.call("GET", "/changes")["next"]  # first, so that nothing falls between the two
        self.told = {evening: self.totals(evening) for evening in self.finished()}

    def finished(self) -> list[str]:
        return [evening["id"] for evening in self.club.every("evenings", "state=closed")]

    def totals(self, evening: str) -> dict[str, str]:
        """By id, since a name can change."""
        lines = self.club.call("GET", f"/evenings/{evening}/live")["players"]
        return {line["id"]: "won {wins}, lost {losses}, buncos {buncos}".format(**line) for line in lines}

    def name(self, player: str) -> str:
        try:
            return str(self.club.call("GET", f"/players/{player}")["name"])
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return "A deleted player"

    def news(self) -> Iterator[str]:
        try:
            answer = self.club.call("GET", f"/changes?after={self.cursor}")
            changed = [each["evening"] for each in answer["changes"] if each["kind"] in ("scores", "evening")]
        except Refused as refusal:
            if refusal.code != "gone":
                raise
            answer = self.club.call("GET", "/changes")
            changed = [*self.told, *self.finished()]
        for evening in dict.fromkeys(filter(None, changed)):
            yield from self.about(evening)
        self.cursor = answer["next"]  # last, so that a failure repeats the poll

    def about(self, evening: str) -> Iterator[str]:
        try:
            night = self.club.call("GET", f"/evenings/{evening}")
        except Refused as refusal:
            if refusal.code not in ("evening_deleted", "not_found"):
                raise
            if self.told.pop(evening, None):
                yield f"The night {evening} was deleted."
            return
        if not night["closed"]:
            return
        before, now = self.told.get(evening), self.totals(evening)
        if before is None:
            lines = [f"Results of {night['date']}:", *(f"  {self.name(each)}: {now[each]}" for each in now)]
        else:
            lines = [
                f"Correction, {night['date']}: {self.name(each)}: {now.get(each, 'did not play')}"
                for each in before | now
                if before.get(each) != now.get(each)
            ]
        self.told[evening] = now
        yield from lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("club")
    parser.add_argument("--seconds", type=float, default=60, help="between polls")
    given = parser.parse_args()
    try:
        bot = Bot(Club(given.url, given.club, os.environ.get("BUNCO_KEY", "")))
    except (Refused, OSError, ValueError) as error:
        sys.exit(f"Cannot follow {given.club}: {error}")
    print(f"Following {given.club}.", flush=True)
    while True:
        time.sleep(given.seconds)
        try:
            for line in bot.news():
                print(line, flush=True)
        except (Refused, OSError, ValueError) as error:
            print(f"Will try again: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
