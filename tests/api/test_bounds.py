"""Input that is made to be costly is refused before the work is done."""

import errno
import io
import unicodedata

import pytest

from chalicelib.club.club import ClubSettings
from chalicelib.club.roster import Player
from chalicelib.core.names import MAX_DECOMPOSED
from chalicelib.sheets.grid import read_grids
from chalicelib.store import kinds
from tests.support.service import OPERATOR, ok, refused
from tests.support.sheets import workbook

MARKS = "a" + "\u0301\u0316" * 30_000
HEADER = "date,player,wins,losses,buncos\n"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


@pytest.fixture
def only_short_text_is_normalised(monkeypatch):
    normalize = unicodedata.normalize

    def watched(form, text):
        assert len(text) <= MAX_DECOMPOSED
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)


@pytest.mark.usefixtures("only_short_text_is_normalised")
def test_a_name_is_measured_before_it_is_normalised(club):
    refused(club.post("/players", b'{"players": [{"name": "%s"}]}' % MARKS.encode()), 422, "at most 80")
    assert club.submit("/roster", {"names": MARKS}).status_code == 422


@pytest.mark.usefixtures("only_short_text_is_normalised")
@pytest.mark.parametrize("column", range(5))
def test_a_cell_is_measured_before_it_is_normalised_or_quoted(club, column):
    cells = ["2026-03-14", "Ann", "3", "3", "0"]
    cells[column] = MARKS
    answer = club.post("/imports", (HEADER + ",".join(cells)).encode())
    refused(answer, 422)
    assert len(answer.json["problems"][0]["value"]) <= 500


def test_a_pasted_roster_is_measured_before_it_is_split(club):
    answer = club.submit("/roster", {"names": "a," * 150_000})
    assert answer.status_code == 422
    assert "too much text" in answer.text


def test_names_that_spell_out_to_hundreds_of_letters_are_refused(club):
    name = "\ufdfa" * 50
    sheet = HEADER + "".join(f"2026-03-14,{name}{number},3,3,0\n" for number in range(500))
    problems = refused(club.post("/imports", sheet.encode()), 422)["problems"]
    assert all("at most 80" in problem["message"] for problem in problems)


def test_a_small_workbook_cannot_hand_back_endless_text(club):
    refused(club.post("/imports", workbook(Cards=[["x" * 500] * 100] * 300)), 413, "far too much")


def test_a_workbook_keeps_its_cells_in_place_behind_empty_rows_columns_and_sheets():
    (grid,) = read_grids(
        workbook(Empty=[], Cards={2: [None, None, "Zoë\nPark", 3], 4: [None, None, None, 1]})
    )
    assert grid.lines == [(3, ["", "", "Zoë\nPark", "3"]), (5, ["", "", "", "1"])]


def test_a_player_cannot_be_blank_or_an_unseen_double(club):
    club.add("Ann\u061c", "Ann\ufe0f")
    assert club.ids["Ann\u061c"] == club.ids["Ann\ufe0f"] == club.ids["Ann"]
    refused(club.post("/players", {"players": [{"name": "\u3164"}]}), 422, "empty")
    refused(club.call("PATCH", f"/players/{club.ids['Bea']}", {"name": "\u3164"}), 422, "empty")
    refused(club.call("PATCH", f"/players/{club.ids['Bea']}", {"name": "Ann\ufe0f"}), 409)
    sheet = HEADER + "2026-03-14,\u3164,3,3,0"
    assert refused(club.post("/imports", sheet.encode()), 422)["problems"][0]["cell"] == "B2"


@pytest.mark.parametrize("unseen", ["\u3164", "\u061c\ufe0f", "\u2800 \u200d"], ids=ascii)
def test_no_name_or_label_can_be_stored_that_shows_nothing(club, laptop, unseen):
    club.evening("unseen")
    new_club = {"id": "oak", "name": unseen, "timezone": "UTC"}
    answers = [
        ("name", laptop.call("POST", "/v1/clubs", new_club, OPERATOR)),
        ("name", club.call("PATCH", "", {"name": unseen})),
        ("currency", club.call("PATCH", "", {"currency": unseen})),
        ("name", club.put("/seasons/s", {"name": unseen, "start": "2026-01-01", "end": "2026-02-01"})),
        ("title", club.call("PATCH", "/evenings/unseen", {"title": unseen})),
        ("label", club.post("/keys", {"kind": "viewer", "label": unseen})),
        ("label", club.post("/evenings/unseen/keys", {"label": unseen})),
    ]
    for field, answer in answers:
        assert refused(answer, 422, "empty")["errors"][0]["field"] == field
    assert laptop.context().docs.names(kinds.directory()) == ["maple"]


def test_a_club_whose_stored_name_shows_nothing_can_still_be_edited(club, laptop):
    laptop.plant(kinds.club("maple"), lambda stored: stored.but(settings=stored.settings.but(name="\u3164")))
    assert ok(club.call("PATCH", "", ok(club.get("")) | {"public": True}))["public"]


def test_a_roster_that_holds_such_names_keeps_its_players_apart(club, laptop):
    older = {"twin": "Ann\u061c", "blank": "\u3164", "long": "\ufdfa" * 50}
    players = {player_id: Player(name=name) for player_id, name in older.items()}
    laptop.plant(
        kinds.ROSTER.of(club.service.context().generation),
        lambda roster: roster.but(players=roster.players | players),
    )
    ann = club.ids["Ann"]
    club.add("Ann", *older.values())
    assert [club.ids[name] for name in ("Ann", *older.values())] == [ann, *older]

    wins = {name: number for number, name in enumerate(["Ann", *older.values()], 1)}
    sheet = HEADER + "".join(f"2026-03-14,{name},{number},{6 - number},0\n" for name, number in wins.items())
    ok(club.post("/imports", sheet.encode()))
    assert club.totals() == wins
    for name in wins:
        ok(club.call("PATCH", f"/players/{club.ids[name]}", {"name": name, "status": "retired"}))
    assert club.page("/roster").status_code == 200


@pytest.mark.parametrize(
    "host", ["[", "[1]", "[:::]", "a" * 3000, "a/b", "a@b", "a:b"], ids=lambda host: host[:9]
)
def test_a_host_that_is_none_is_refused(club, laptop, host):
    for path in ("/v1/health", "/clubs/maple/links"):
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": path, "HTTP_HOST": host, "HTTP_ACCEPT": "text/html"}
        assert (
            laptop.application.app(laptop.wsgi.event(environ | {"wsgi.input": io.BytesIO()}), None)[
                "statusCode"
            ]
            == 400
        )


@pytest.mark.parametrize("host", ["[::1]:8000", "192.168.1.5:8000", "Anns_Laptop.local", "bunco.example"])
def test_any_real_host_is_served(club, host):
    assert club.page("/links", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "zone", ["__init__/x", "America", "UTC/x", "/etc/passwd", "America//x", "zones", "__pycache__"]
)
def test_a_time_zone_that_is_none_is_refused(laptop, zone):
    refused(laptop.call("POST", "/v1/clubs", {"name": "Maple", "timezone": zone}, OPERATOR), 422, "time zone")


def test_running_out_of_files_is_neither_damage_nor_the_callers_fault(laptop, monkeypatch):
    def no_files(_name):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(f"{ClubSettings.__module__}.ZoneInfo", no_files)
    with pytest.raises(OSError, match="open files"):
        ClubSettings(name="Maple", timezone="UTC")
    refused(
        laptop.call("POST", "/v1/clubs", {"name": "Maple", "timezone": "UTC"}, OPERATOR), 503, "try again"
    )
