"""The pages that are passed round agree with each other, follow changes and keep the club's secrets."""

import shutil
from datetime import timedelta

import pytest

from chalicelib.core.wording import with_weekday
from chalicelib.local.backends import open_folder
from chalicelib.web.honours import pictures
from tests.store.test_formats import ANSWERS, FORMAT_1
from tests.support.service import Service, ok

ANN, BEA, CLEO, DOT, EVE = NAMES = [f"{first} Whitlock" for first in ("Ann", "Bea", "Cleo", "Dot", "Eve")]


@pytest.fixture(autouse=True)
def pictures_as_text(monkeypatch):
    monkeypatch.setattr(pictures, "as_png", str.encode)


def read(club, path, **more):
    club.service.settle()
    return ok(club.get(path, **more))


def pages(player):
    ann = f"/players/{player}"
    standings = [
        f"/standings/{period}{rest}" for period in ("2026", "2026-03") for rest in ("", "/picture.png")
    ]
    awards = [f"/awards/2026{rest}" for rest in ("", "/certificates", ann, f"{ann}/picture.png")]
    return [*standings, *awards, "/standings/2026/luck", "/records", ann]


@pytest.fixture
def played(laptop):
    club = laptop.new_club(names=NAMES, public=True, initials_in_public=True)
    club.evening(host=club.ids[ANN], place="12 Elm Row")
    club.record([ANN, BEA, CLEO, DOT])
    club.record([ANN, CLEO, BEA, DOT], round=2)
    return club


@pytest.mark.parametrize("ended_by", ["closing", "closing after midnight", "time"])
def test_every_page_ends_a_season_when_all_of_its_last_nights_evenings_are_closed(laptop, ended_by):
    laptop.set_day(today := "2026-12-31")
    club = laptop.new_club()
    ok(club.put("/seasons/s", {"name": "Ours", "start": "2020-01-01", "end": today}), 201)

    def verdicts():
        return {
            read(club, "/awards/s")["finished"],
            read(club, "/standings/s/story")["is_over"],
            read(club, "/records")["seasons"][0]["finished"],
            "so far" not in club.page("/standings/s/picture.png").text,
            "The champions" in club.page("/standings/s/picture.png").text,
        }

    club.evening(day=today)
    club.evening("late", today)
    club.record()
    ok(club.post("/evenings/march/close"))
    if ended_by != "closing":
        laptop.set_day("2027-01-01")
    assert verdicts() == {False}
    club.record(evening="late")
    if ended_by == "time":
        laptop.set_day("2027-01-02")
    else:
        ok(club.post("/evenings/late/close"))
    assert verdicts() == {True}


def test_the_public_learns_no_surname_or_place(played):
    ann = f"/players/{played.ids[ANN]}"
    paths = ["/records", "/awards/2026", f"/awards/2026{ann}", f"{ann}/record/2026"]
    paths += [f"/standings/2026/{part}" for part in ("story", "race", "luck")]
    answers = [played.page(path, key=None) for path in pages(played.ids[ANN])]
    for answer in answers + [played.get(path, key=None) for path in paths]:
        assert answer.status_code == 200, answer.request.path
        assert "whitlock" not in answer.text.lower(), answer.request.path
        assert "Elm Row" not in answer.text, answer.request.path


def test_only_the_club_learns_who_hosted(played):
    path = f"/players/{played.ids[ANN]}/record/2026"
    assert read(played, path)["nights"][0]["hosted"]
    assert not read(played, path, key=None)["nights"][0]["hosted"]


def test_a_sentence_that_ends_in_an_initial_has_one_full_stop(played):
    headline = read(played, "/standings/2026-03/story", key=None)["sentences"][0]
    assert headline.endswith("1 ahead of Bea W. and Cleo W.")


def test_a_list_that_ends_in_an_initial_has_one_full_stop(laptop):
    club = laptop.new_club(names=NAMES, public=True, initials_in_public=True)
    club.evening()
    for name in NAMES:
        club.card(name, 1, 1)
    assert "Dot W., Eve W.</p>" in club.page("/standings/2026-03", key=None).text


@pytest.mark.parametrize(("anns", "eves"), ["ab", "ba"])
def test_two_groups_on_one_date_make_no_change_of_lead(laptop, anns, eves):
    club = laptop.new_club()
    for day in ("2025-04-10", "2025-05-10"):
        for group, name, wins in ((anns, "Ann", 8), (eves, "Eve", 9)):
            club.evening(group + day, day)
            club.card(name, wins, 3, evening=group + day)
    assert read(club, "/standings/2025/story")["sentences"][1:] == [
        "Eve has led the year outright since April 10."
    ]


@pytest.mark.parametrize(("good", "bad"), ["ab", "ba"])
def test_a_comeback_is_from_an_earlier_date(laptop, good, bad):
    def comebacks():
        awards = read(club, "/awards/2025")["awards"]
        return [won["value"] for each in awards if each["kind"] == "best_comeback" for won in each["winners"]]

    club = laptop.new_club()
    for evening, wins in ((good, 6), (bad, 1)):
        club.evening(evening, "2025-04-10")
        club.card("Ann", wins, 6 - wins, evening=evening)
    assert comebacks() == []
    club.evening("later", "2025-05-10")
    club.card("Ann", 4, 2, evening="later")
    assert comebacks() == [3]


def test_a_seasons_last_night_goes_by_its_date_in_a_month_that_goes_on(laptop):
    club = laptop.new_club()
    ok(club.put("/seasons/s", {"name": "Spring", "start": "2025-04-01", "end": "2025-05-10"}), 201)
    for day, name, wins in (("2025-04-10", "Ann", 8), ("2025-05-05", "Dot", 9), ("2025-05-25", "Ann", 1)):
        club.evening(day, day)
        club.card(name, wins, 3, evening=day)
    assert "Dot passes Ann on May 5," in read(club, "/standings/2025-05/story")["sentences"][1]
    assert "Dot passes Ann on the last night," in read(club, "/standings/s/story")["sentences"][1]


def test_page_and_picture_call_tonight_the_next_night_until_it_is_opened(laptop):
    club, today = laptop.new_club(), laptop.context().today()
    later = today + timedelta(days=20)
    club.evening("tonight", str(today), time="19:00")
    club.evening("later", str(later))

    def check(day):
        assert read(club, f"/standings/{today.year}/story")["next_night"]["date"] == str(day)
        assert with_weekday(day, today) in club.page(f"/standings/{today.year}/picture.png").text

    check(today)
    ok(club.call("PATCH", "/evenings/tonight", {"players": [club.ids["Ann"]]}))
    check(later)


def test_a_private_club_of_cards_shares_no_organisers_key(laptop):
    club = laptop.new_club(names=NAMES)
    club.evening()
    club.card(ANN, 3, 1)
    club.card(BEA, 1, 3)
    for path in pages(club.ids[ANN]):
        answer = club.page(path)
        assert answer.status_code == 200, path
        assert club.key not in answer.text, path
        assert "og:image" not in answer.text, path


def test_awards_and_records_follow_a_merge_its_undoing_an_erasure_and_a_deletion(played):
    def leaders():
        award = next(a for a in read(played, "/awards/2026")["awards"] if a["kind"] == "most_wins")
        crown = read(played, "/records")["seasons"][0]["most_wins"]
        names = [winner["players"][0]["name"] for winner in award["winners"]]
        assert names == [holder["name"] for holder in crown["holders"]]
        season = read(played, f"/players/{crown['holders'][0]['id']}/record/2026")
        assert season["totals"]["wins"] == season["all_time"]["wins"] == crown["value"]
        return names, crown["value"]

    played.evening("april", "2026-04-11")
    played.card(EVE, 2, 0, evening="april")
    assert leaders() == ([ANN, EVE], 2)
    eve = f"/players/{played.ids[EVE]}"
    ok(played.post(f"{eve}/merge", {"into": played.ids[BEA]}))
    assert leaders() == ([BEA], 3)
    ok(played.call("DELETE", f"{eve}/merge"))
    assert leaders() == ([ANN, EVE], 2)
    ok(played.post(f"{eve}/erase"))
    for path in pages(played.ids[ANN]):
        assert EVE not in played.page(path).text, path
    version = played.get("/evenings/april").headers["ETag"]
    assert played.call("DELETE", "/evenings/april", etag=version).status_code < 300
    assert leaders() == ([ANN], 2)


def test_a_guest_is_nobodys_best_partner(laptop):
    club = laptop.new_club()
    club.evening(fundraiser=True, in_standings=True)
    club.ids["Zoe"] = ok(club.post("/evenings/march/door", {"name": "Zoe"}))["player"]
    club.record("Ann Zoe Cleo Dot")
    assert "Zoe" not in str(read(club, f"/awards/2026/players/{club.ids['Ann']}"))


def test_a_club_of_format_1_has_every_page_before_any_recount(tmp_path):
    shutil.copy(FORMAT_1 / "bunco.sqlite3", tmp_path)
    service = Service(open_folder(tmp_path, create=False))

    def get(path):
        answer = service.call("GET", path, key=ANSWERS["organiser_key"])
        assert answer.status_code == 200, path
        return answer

    wins = {line["id"]: line["wins"] for line in get("/v1/clubs/maple/standings/2026").json["players"]}
    crown = get("/v1/clubs/maple/records").json["seasons"][0]["most_wins"]
    assert crown["value"] == max(wins.values())
    for path in pages(crown["holders"][0]["id"]):
        get(f"/clubs/maple{path}")
