from datetime import timedelta

import pytest

from tests.support.service import NAMES, ok, page_table, words


@pytest.fixture
def club(laptop):
    return laptop.new_club(public=True)


def play(club, day, wins, **more):
    club.evening(f"on-{day}", day, **more)
    for name, won in wins.items():
        club.card(name, won, 6 - won, evening=f"on-{day}")
    club.service.settle()


@pytest.mark.parametrize(("start", "end"), [("2025-03-25", "2025-09-30"), ("2025-03-02", "2025-03-04")])
def test_a_season_without_results_takes_over_neither_the_month_nor_the_embed(club, start, end):
    ok(club.put("/seasons/winter", {"name": "Winter", "start": "2025-01-01", "end": "2025-03-20"}), 201)
    play(club, "2025-03-14", {"Ann": 5})
    ok(club.put("/seasons/new", {"name": "New", "start": start, "end": end}), 201)
    assert page_table(club.page("/standings/2025-03").text, "season")["Ann"]["Wins"] == "5"
    assert "Maple Street: Winter" in club.page("/embed").text


def test_a_season_that_begins_within_a_month_leaves_the_month_its_evenings(club):
    ok(club.put("/seasons/new", {"name": "New", "start": "2025-03-10", "end": "2025-09-30"}), 201)
    play(club, "2025-03-01", {"Ann": 5})
    play(club, "2025-03-14", {"Bea": 4})
    assert len(ok(club.get("/standings/2025-03/story"))["evenings"]) == 2
    assert list(page_table(club.page("/standings/2025-03").text, "season")) == ["Bea"]


def test_a_crowd_behind_the_winner_is_counted_and_one_evening_draws_no_race(club):
    play(club, "2025-03-14", dict.fromkeys(NAMES, 3) | {"Ann": 5})
    page = club.page("/standings/2025-03").text
    assert "5 Most wins Ann 2nd: 11 players , 3 each" in words(page)
    assert f"Most losses: {', '.join(NAMES[1:])}." in words(page)
    assert 'id="race"' not in page


def test_the_race_drops_no_tied_leader_unsaid(club):
    play(club, "2025-02-14", dict.fromkeys(NAMES[:8], 3))
    play(club, "2025-03-14", dict.fromkeys(NAMES[:8], 3))
    assert "Also on 6, but not drawn: Gwen, Hope." in club.page("/standings/2025-03").text
    assert len(ok(club.get("/standings/2025-03/race"))["leaders"]) == 8


def test_a_crowd_at_the_front_leaves_lines_for_the_latest_leaders(club):
    for day, name, wins in ((1, "Joy", 1), (2, "Kit", 2), (3, "Lou", 3)):
        play(club, f"2025-03-0{day}", {name: wins})
    play(club, "2025-03-14", dict.fromkeys(NAMES[:6], 5))
    contenders = ok(club.get("/standings/2025-03/race"))["titles"][0]["contenders"]
    assert [her["name"] for her in contenders] == [*NAMES[:4], "Lou", "Kit"]
    page = words(club.page("/standings/2025-03").text)
    assert "Also on 5, but not drawn: Eve, Fay. Led earlier, but not drawn: Joy." in page


def test_nobody_leads_the_race_between_two_evenings_of_one_date(club):
    def evening(name, wins):
        club.evening(name, "2025-03-14")
        for player, won in wins.items():
            club.card(player, won, 6 - won, evening=name)

    evening("a", {"Ann": 2})
    evening("b", {"Bea": 5, "Cleo": 4, "Dot": 3})
    assert 'id="race"' not in club.page("/standings/2025-03").text
    play(club, "2025-03-21", {"Bea": 1})
    assert '<polyline points="10,10 590,10"/>' in club.page("/standings/2025-03").text
    figures = words(club.page("/standings/2025-03/race").text)
    assert "Bea Cleo Dot In the lead March 14, 2025 5 4 3 Bea , 5 March 21, 2025 6 4 3 Bea , 6" in figures


def test_a_finished_season_tells_its_last_turn_and_crowns_its_champions(club):
    play(club, "2025-02-14", {"Ann": 5, "Bea": 3})
    play(club, "2025-03-14", {"Ann": 1, "Bea": 4})
    page = club.page("/standings/2025").text
    assert "Bea passes Ann on the last night, by 7 to 6" in page
    assert '<polyline points="10,270 590,10"/>' in page
    assert '<polyline points="10,10 590,140"/>' in page
    assert all(part in page for part in ("The champions", "/maple/awards/2025", "/maple/records"))
    assert "The champions" not in club.page("/standings/2025-03").text


def test_only_insiders_learn_who_hosts(club):
    coming = (club.service.context().today() + timedelta(9)).isoformat()
    play(club, "2025-03-14", {"Ann": 5}, host=club.ids["Kit"])
    club.evening("next", coming, host=club.ids["Lou"], time="19:00")
    inside = words(club.page("/standings/2025-03").text)
    assert "Hosted by Kit . Most wins: Ann , 5." in inside
    assert "hosted by Lou" in inside
    assert "Hosted by Kit . Most wins: Ann , 5." in words(club.page("/nights").text)
    story = club.get("/standings/2025-03/story", key=None)
    assert ok(story)["next_night"] == {"date": coming, "id": None, "time": None, "hostess": None}
    for public in (story, club.page("/standings/2025-03", key=None), club.page(key=None)):
        assert "Kit" not in public.text
        assert "Lou" not in public.text


def test_the_hall_of_fame_leads_with_the_latest_seasons_and_has_them_all(laptop):
    club = laptop.new_club()
    for year in range(2019, 2026):
        club.evening(f"in-{year}", f"{year}-03-14")
        club.record(evening=f"in-{year}")
    assert (
        "/standings/2019" in club.page("/records").text,
        "Earlier champions" in club.page("/records").text,
    ) == (False, True)
    assert "/standings/2019" in club.page("/records?seasons=all").text
    assert "March 14, 2025" in club.page("/standings/2025/race").text


def test_a_name_in_the_races_legend_stays_text(club):
    club.add("<i>Zed")
    play(club, "2025-03-14", {"<i>Zed": 5})
    play(club, "2025-03-21", {"<i>Zed": 2})
    legend = club.page("/standings/2025-03").text.partition('<ul class="legend">')[2].partition("</ul>")[0]
    assert "<span>1 &lt;i&gt;Zed</span> <b>7</b>" in legend
