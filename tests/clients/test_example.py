import os
import subprocess
import sys
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.server import ROOT, serving
from tests.support.service import ok


def test_the_example_shows_the_next_night_replies_and_prints_the_standings(laptop):
    club = laptop.new_club(timezone="UTC")
    today = datetime.now(ZoneInfo("UTC")).date()
    soon = today + timedelta(days=7)
    club.evening(day=str(today))
    club.record(buncos={"Ann": 1})
    ok(club.post("/evenings/march/close"))
    club.evening("next", str(soon), place="At Bea's", seats=12)
    key = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    laptop.settle()
    with serving("--data", laptop.backend.store.path.parent) as server:
        command = [sys.executable, ROOT / "examples/club_app.py", server.url, "maple", "Ann", "in"]
        shown = subprocess.check_output(command, env=os.environ | {"BUNCO_KEY": key}, text=True, timeout=60)
        for place, wrong, words in [(4, "Zoe", "not on the roster"), (2, "maple", "No Bunco service")]:
            slip = [*command[:place], wrong, *command[place + 1 :]]
            ended = subprocess.run(slip, env=os.environ | {"BUNCO_KEY": key}, text=True, capture_output=True)
            assert (ended.returncode, words in ended.stderr) == (1, True)
    assert shown.splitlines()[:2] == [f"Next night: {soon}, At Bea's", "Ann is in."]
    assert "Ann: won 1, lost 0, buncos 1" in shown
    assert club.names(ok(club.get("/evenings/next/replies"))["in"]) == ["Ann"]


def test_the_bot_prints_results_and_then_a_correction(tmp_path):
    with serving("--data", tmp_path) as server:
        club = server.new_club()
        club.evening()
        club.card("Ann", 4, 2)
        command = [sys.executable, ROOT / "examples/results_bot.py", server.url, "maple", "--seconds", "0.05"]
        environment = os.environ | {"BUNCO_KEY": ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as bot:
            try:
                assert next(bot.stdout) == "Following maple.\n"
                ok(club.post("/evenings/march/close"))
                assert (
                    next(bot.stdout) + next(bot.stdout)
                    == "Results of 2026-03-14:\n  Ann: won 4, lost 2, buncos 0\n"
                )
                ok(club.call("PATCH", f"/players/{club.ids['Ann']}", {"name": "Annie"}))
                ok(
                    club.put(
                        f"/evenings/march/cards/{club.ids['Ann']}",
                        {"wins": 5, "losses": 1, "buncos": 0},
                        etag="*",
                    )
                )
                assert next(bot.stdout) == "Correction, 2026-03-14: Annie: won 5, lost 1, buncos 0\n"
            finally:
                bot.terminate()
