"""A real spreadsheet program opens our files, and we read the files that it saves."""

import subprocess

import pytest

from tests.support.service import csv_rows, ok

NAMES = ["=1+1", "Renée, Jr", "-Dash", "Zoë"]


@pytest.fixture
def convert(program, tmp_path):
    def converted(content, name, to):
        (tmp_path / name).write_bytes(content)
        options = [
            "--headless",
            f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
            "--outdir",
            tmp_path / "out",
        ]
        # With no dialog to confirm it, LibreOffice has to be told that a CSV is UTF-8.
        options += ["--infilter=CSV:44,34,76"] * name.endswith(".csv")
        subprocess.run(
            [program("soffice"), "--convert-to", to, *options, tmp_path / name],
            check=True,
            capture_output=True,
            timeout=120,
        )
        return (tmp_path / "out" / name).with_suffix("." + to.split(":")[0]).read_bytes()

    return converted


@pytest.mark.long
def test_our_files_survive_libreoffice(laptop, convert):
    club = laptop.new_club(names=NAMES)
    club.evening("2026-03-14")
    club.record(NAMES, buncos={"=1+1": 1}, evening="2026-03-14")
    expected, league = club.totals("points"), club.get("/exports/2026/league.xlsx").data
    shown = csv_rows(convert(league, "league.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76"))
    assert {row["Player"]: int(row["Points"]) for row in shown} == expected
    results = club.get("/exports/2026/results.csv").data
    for to, content, name in [
        ("ods", league, "league.xlsx"),
        ("xls", league, "league.xlsx"),
        ("xlsx", results, "results.csv"),
    ]:
        empty = laptop.new_club(to, names=())
        assert ok(empty.post("/imports", convert(content, name, to)))["new_evenings"] == ["2026-03-14"]
        assert empty.totals("points") == expected
