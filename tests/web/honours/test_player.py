from datetime import timedelta

import pytest

from tests.support.service import ok, refused, words

FOUR = ["Ann", "Bea", "Cleo", "Dot"]


@pytest.fixture
def club(laptop):
    return laptop.new_club(names=FOUR)


def cards(club, evening, day, wins=(18, 12, 12, 6)):
    club.evening(evening, str(day), FOUR)
    for name, won in zip(FOUR, wins, strict=True):
        club.card(name, won, 24 - won, evening=evening)


def read(club, path):
    club.service.settle()
    return ok(club.get(path))


def test_a_name_leads_to_the_period_that_it_was_tapped_in(club):
    cards(club, "old", "2025-03-14")
    cards(club, "march", "2026-03-14")
    path = f"/players/{club.ids['Bea']}?period=2026-03"
    assert path in club.page("/standings/2026-03").text
    shown = words(club.page(path).text)
    assert "Wins 12 Tied 2nd" in shown
    assert "Level on wins with Cleo , 6 wins behind first place" in shown
    assert "All time 24 wins" in shown
    assert "Partners" not in shown
    assert club.page(path + "x").status_code == 404
    refused(club.get("/players/nobody/record/2026"), 404)


def test_her_season_leads_to_her_year(club):
    cards(club, "march", "2026-03-14")
    link = f"/awards/2026/players/{club.ids['Bea']}"
    assert link in club.page(f"/players/{club.ids['Bea']}").text
    assert "Bea" in club.page(link).text


def test_partners_rivals_and_prizes_are_her_own_and_follow_a_merge(club):
    club.add("Annie")
    club.evening(came=FOUR)
    club.record("Ann Bea Cleo Dot")
    club.record("Bea Dot Ann Cleo", 10, 21, round=2)
    ok(club.post("/evenings/march/close", {}))
    club.evening("april", "2026-04-11", ["Annie", *FOUR[1:]])
    club.record("Annie Bea Cleo Dot", 3, 21, evening="april")
    ok(club.post(f"/players/{club.ids['Annie']}/merge", {"into": club.ids["Ann"]}))

    def company(name, kind):
        season = read(club, f"/players/{club.ids[name]}/record/2026")
        return {each["name"]: (each["wins"], each["losses"]) for each in season[kind]}

    assert company("Annie", "partners") == {"Bea": (1, 1), "Cleo": (1, 0)}
    assert company("Ann", "rivals") == {"Bea": (1, 0), "Cleo": (1, 1), "Dot": (2, 1)}
    assert company("Dot", "rivals")["Ann"] == (1, 2)
    shown = words(club.page(f"/players/{club.ids['Ann']}?period=2026").text)
    assert "Won most with Bea and Cleo : 1 win each" in shown
    assert "Prizes Most wins" in shown


def test_a_rare_night_is_given_for_her_and_for_anyone(club):
    cards(club, "march", "2026-03-14", wins=(18, 11, 10, 9))
    luck = read(club, "/standings/2026-03/luck")
    feat = luck["nights"][0]["feats"][0]
    assert (feat["what"], feat["odds"], feat["anyone_one_in"]) == ("18 wins in 24 rounds", "1 in 88", 22)
    assert luck["chances"] is None
    assert "odds of that many or more are 1 in 88" in words(club.page("/standings/2026-03").text)


def test_cards_without_losses_give_no_odds(club):
    club.evening(came=FOUR)
    for name in FOUR:
        club.card(name, 12, 0, 2)
    assert read(club, "/standings/2026/luck")["feats"] == []
    hers = read(club, f"/players/{club.ids['Ann']}/record/2026")
    assert (hers["luck"], hers["rarest_night"]) == ([], None)


def test_title_chances_count_the_nights_that_are_left_and_are_never_certain(club):
    def day(ahead):
        return str(club.service.context().today() + timedelta(ahead))

    ok(club.put("/seasons/s", {"name": "Ours", "start": day(-50), "end": day(50)}), 201)
    for ahead in (-30, -20, -10):
        cards(club, f"past{-ahead}", day(ahead), wins=(22, 12, 12, 2))
    assert read(club, "/standings/s/luck")["chances"] is None
    club.evening("next", day(10))
    club.evening("off", day(20), cancelled=True)
    club.evening("party", day(30), in_standings=False)
    club.evening("beyond", day(60))
    chances = read(club, "/standings/s/luck")["chances"]
    assert (chances["nights_left"], chances["rounds_left"]) == (1, 24)
    assert [each["words"] for each in chances["most_wins"]] == ["over 99%", *3 * ["under 1%"]]
    assert "Dot has 66 over 99%" in words(club.page("/standings/s/luck").text)
    club.evening("tonight", day(0))
    club.record(evening="tonight")
    said = read(club, "/standings/s/luck")["chances"]["assumptions"]
    assert "47 more rounds: a usual night has 24, and the night under way has had 1." in said
    club.evening("other-group", day(0))
    club.record("Bea Ann Dot Cleo", evening="other-group")
    assert read(club, "/standings/s/luck")["chances"]["assumptions"] == said


@pytest.mark.parametrize(("wins", "is_a_run"), [(1, False), (2, True)])
def test_two_wins_make_a_run_everywhere_and_one_does_nowhere(club, wins, is_a_run):
    club.evening(came=FOUR)
    for round in range(1, wins + 1):
        club.record(round=round)
    ann = club.ids["Ann"]
    year = read(club, f"/awards/2026/players/{ann}")
    assert [
        "streak" in [figure["kind"] for figure in year["figures"]],
        "longest_streak" in [award["kind"] for award in year["awards"]],
        "Most wins in a row" in club.page("/records").text,
        "longest run" in club.page(f"/players/{ann}?period=2026").text,
    ] == [is_a_run] * 4
