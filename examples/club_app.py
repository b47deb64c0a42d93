"""A small club app: shows the next night, replies for a member and prints the standings.

BUNCO_KEY=a-member-key python examples/club_app.py http://localhost:8000 maple Ann in
"""

import argparse
import json
import os
import sys
from datetime import datetime
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from zoneinfo import ZoneInfo

Json = dict[str, Any]


class Refused(Exception):
    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.code = problem.get("code")


class Club:
    def __init__(self, url: str, club_id: str, key: str) -> None:
        self.address = f"{url}/v1/clubs/{club_id}"
        self.headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        data = None if body is None else json.dumps(body).encode()
        try:
            with urlopen(Request(self.address + path, data, self.headers, method=method), timeout=30) as sent:
                answer: Json = json.load(sent)
        except HTTPError as error:
            raise Refused(json.load(error)) from error
        return answer

    def every(self, things: str, query: str = "") -> list[Json]:
        page = self.call("GET", f"/{things}?{query}")
        found: list[Json] = page[things]
        while page["next"]:
            page = self.call("GET", f"/{things}?{query}&after={page['next']}")
            found += page[things]
        return found


def next_night(club: Club, today: str) -> Json | None:
    for evening in club.every("evenings", f"start={today}"):
        if not evening["cancelled"] and not evening["closed"]:
            return evening
    return None


def reply(club: Club, night: Json, name: str, answer: str) -> str:
    ids = {player["name"]: player["id"] for player in club.every("players")}
    if name not in ids:
        sys.exit(f"{name} is not on the roster.")
    try:
        replies = club.call("PUT", f"/evenings/{night['id']}/replies/{ids[name]}", {"answer": answer})
    except Refused as refusal:
        if refusal.code == "replies_closed":
            return "It is too late to ask for a seat."
        raise
    if ids[name] in replies["waiting"]:
        return f"{name} is on the waiting list."
    return f"{name} is {answer}."


def show(club: Club, name: str, answer: str) -> None:
    today = datetime.now(ZoneInfo(club.call("GET", "")["timezone"])).date()
    if night := next_night(club, today.isoformat()):
        print(f"Next night: {night['date']}, {night['place'] or 'place not set'}")
        print(reply(club, night, name, answer))
    else:
        print("No night is planned.")
    standings = club.call("GET", "/standings/current")
    print(f"Standings, {standings['title']}")
    for line in standings["players"]:
        print(f"{line['name']}: won {line['wins']}, lost {line['losses']}, buncos {line['buncos']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("url", "club", "name"):
        parser.add_argument(name)
    parser.add_argument("answer", choices=["in", "out"])
    given = parser.parse_args()
    try:
        show(Club(given.url, given.club, os.environ.get("BUNCO_KEY", "")), given.name, given.answer)
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OSError, ValueError) as error:
        sys.exit(f"No Bunco service answers at {given.url}: {error}")


if __name__ == "__main__":
    main()
