"""Awards through the API, against a recount of what was sent."""

from collections import Counter
from datetime import date
from random import Random

import pytest

from chalicelib.club.tallies import Totals
from chalicelib.pictures.layout import as_svg
from chalicelib.service.honours.awards import read_awards
from chalicelib.service.honours.posters import period_poster, year_card
from chalicelib.service.standings.counting import put_totals
from chalicelib.web.honours.ceremony import slides
from tests.support.service import NAMES, ok, refused, words

SUBS = {"Kit", "Lou"}


def awards_of(club, period="2026", **more):
    club.service.settle()
    return ok(club.get(f"/awards/{period}", **more))


def winners(club, period="2026"):
    return {
        award["kind"]: {" ".join(p["name"] for p in w["players"]): w["value"] for w in award["winners"]}
        for award in awards_of(club, period)["awards"]
    }


def play_night(club, evening, dice):
    """Each player's outcomes as letters, her buncos and minis, and the winning pairs."""
    came = dice.sample(NAMES, dice.choice((4, 8)))
    outcomes, buncos, minis, pairs = dict.fromkeys(came, ""), Counter(), Counter(), []
    for number in range(1, dice.randint(2, 5)):
        dice.shuffle(came)
        for table in range(len(came) // 4):
            four = came[4 * table : 4 * table + 4]
            rolled, mini = (
                Counter(dice.sample(four[:2], dice.randint(0, 1))),
                Counter(four[3:] * (number % 2)),
            )
            club.record(four, 30, 10, rolled, mini, evening=evening, round=number, table=table + 1)
            buncos, minis, pairs = buncos + rolled, minis + mini, [*pairs, sorted(four[:2])]
            for name, letter in zip(four, "WWLL", strict=True):
                outcomes[name] += letter
    streaks = {name: max(map(len, letters.split("L"))) for name, letters in outcomes.items()}
    wins = {name: letters.count("W") for name, letters in outcomes.items()}
    losses = {name: letters.count("L") for name, letters in outcomes.items()}
    if dice.random() < 0.5:
        name = dice.choice(NAMES)
        wins[name], losses[name], buncos[name], minis[name], streaks[name] = dice.randint(0, 3), 2, 0, 0, 0
        club.card(name, wins[name], 2, evening=evening)
        pairs = [pair for pair in pairs if name not in pair]
    return {
        "wins": wins,
        "losses": losses,
        "buncos": buncos,
        "minis": minis,
        "streaks": streaks,
        "pairs": pairs,
    }


def recount(nights, ranked):
    def top(values, least=1, among=ranked):
        values = {who: value for who, value in values.items() if set(who.split()) <= among}
        return {who: value for who, value in values.items() if least <= value == max(values.values())}

    def each(measure, combine):
        return {name: combine(night[measure].get(name, 0) for night in nights) for name in NAMES}

    hers = {name: [night for night in nights if name in night["wins"]] for name in NAMES}
    came = {name: len(hers[name]) for name in NAMES if hers[name]}
    wins, losses, buncos = each("wins", sum), each("losses", sum), each("buncos", sum)
    rises = Counter()
    for name in came:
        for before, after in zip(hers[name], hers[name][1:], strict=False):
            if before["losses"][name] > before["wins"][name]:
                rises[name] = max(rises[name], after["wins"][name] - before["wins"][name])
    expected = {
        "most_wins": top(wins),
        "most_buncos": top(buncos),
        "most_losses": top(losses),
        "most_minis": top(each("minis", sum)),
        "best_win_rate": top(
            {n: round(100 * wins[n] / (wins[n] + losses[n]), 1) for n in came if came[n] > 2}
        ),
        "best_duo": top(Counter(" ".join(pair) for night in nights for pair in night["pairs"]), 2),
        "longest_streak": top(each("streaks", max), 2),
        "best_comeback": top(rises),
        "super_sub": top(came, among=SUBS),
    }
    if len(nights) > 1:
        expected["best_night"] = top(each("wins", max))
        expected["bunco_night"] = top(each("buncos", max), 2)
        expected["perfect_attendance"] = top(came, len(nights))
    honoured = {name for found in expected.values() for who in found for name in who.split()}
    for name in came.keys() - honoured:
        place = 1 + sum(wins[other] > wins[name] for other in ranked)
        figures = {
            "podium": place if name in ranked and wins[name] and place <= 3 else 0,
            "night_winner": sum(0 < n["wins"][name] == max(n["wins"].values()) for n in hers[name]),
            "bunco_roller": buncos[name],
            "round_winner": wins[name],
            "good_company": came[name],
        }
        kind = next(kind for kind in figures if figures[kind])
        expected.setdefault(kind, {})[name] = figures[kind]
    return {kind: found for kind, found in expected.items() if found}, set(came)


@pytest.mark.parametrize("seed", range(8))
def test_awards_equal_a_naive_recount_and_everyone_has_one(laptop, seed):
    dice, subs_ranked = Random(seed), seed % 2 == 0
    club = laptop.new_club(names=NAMES[:10], subs_on_boards=subs_ranked)
    for name in sorted(SUBS):
        club.ids[name] = ok(club.post("/players", {"players": [{"name": name, "status": "sub"}]}))["players"][
            0
        ]["id"]
    nights = []
    for month in range(1, 2 + seed % 5):
        club.evening(f"e{month}", f"2026-{month:02}-10")
        nights.append(play_night(club, f"e{month}", dice))
    expected, came = recount(nights, set(NAMES) if subs_ranked else set(NAMES) - SUBS)
    found = winners(club)
    assert found == expected
    assert {name for each in found.values() for who in each for name in who.split()} == came


@pytest.fixture
def played(laptop):
    club = laptop.new_club(public=True, initials_in_public=True)
    club.evening()
    club.record(buncos={"Ann": 1})
    club.record(round=2)
    return club


def test_someone_who_came_once_and_won_nothing_is_thanked(played):
    played.card("Eve", 0, 1)
    year = played.page(f"/awards/2026/players/{played.ids['Eve']}").text
    assert "Joined us for 1 night" in year
    assert "<b>0</b>" not in year


def test_a_season_is_finished_when_its_last_night_is_closed(laptop):
    club = laptop.new_club()
    today = laptop.context().today()
    ok(club.put("/seasons/s", {"name": "Ours", "start": str(date(2020, 1, 1)), "end": str(today)}), 201)
    club.evening(day=str(today))
    club.record()
    assert "Awards so far" in club.page("/awards/s").text
    assert "Ours, so far" in club.page("/awards/s/certificates").text
    ok(club.post("/evenings/march/close"))
    assert "The champions" in club.page("/awards/s").text


def test_the_public_sees_initials_on_every_awards_page(played):
    ok(played.call("PATCH", f"/players/{played.ids['Ann']}", {"name": "Ann Whitlock"}))
    mine = f"/players/{played.ids['Ann']}"
    for path in ("", "/certificates", mine, *(f"/tv?step={step}" for step in range(14))):
        answer = played.page(f"/awards/2026{path}", key=None)
        assert answer.status_code == 200
        assert "Whitlock" not in answer.text
    assert "Whitlock" not in played.get(f"/awards/2026{mine}", key=None).text


def test_your_year_has_her_partner_and_a_card(played):
    path = f"/awards/2026/players/{played.ids['Ann']}"
    assert played.page(f"{path}/picture.png").data.startswith(b"\x89PNG")
    figures = {each["kind"]: (each["value"], each["note"]) for each in ok(played.get(path))["figures"]}
    assert figures == {
        "evenings": (1, "You played 2 rounds."),
        "wins": (2, "Tied 1st of 4 players."),
        "buncos": (1, "1st of 4 players."),
        "streak": (2, "March 14, 2026"),
        "partner": (2, "Bea"),
    }
    refused(played.get(f"/awards/2026/players/{played.ids['Lou']}"), 404, "Lou has no place")


def test_her_card_has_room_for_every_citation(laptop):
    club = laptop.new_club()
    for evening, day, wins in (("one", "2025-08-30", 1), ("two", "2025-09-30", 23)):
        club.evening(evening, day)
        club.card("Ann", wins, 24 - wins, evening=evening)
        club.card("Bea", 23 - wins // 2, 1 + wins // 2, evening=evening)
    laptop.settle()
    drawn = as_svg(year_card(laptop.context(), "2025", club.ids["Ann"]))
    assert ">Bounced back with 22 more wins<" in drawn
    assert "…" not in drawn


def test_her_card_has_room_for_her_partner_in_a_shared_award(laptop):
    four = ["Ann", "Margaret Featherstonehaugh", "Cleo", "Dot"]
    club = laptop.new_club(names=four)
    club.evening(came=four)
    for round, (a, b) in enumerate([(21, 5), (21, 5), (5, 21), (5, 21)], 1):
        club.record(four, a, b, round=round)
    laptop.settle()
    drawn = words(as_svg(year_card(laptop.context(), "2026", club.ids["Ann"])))
    assert "Shared award Best duo with Margaret Featherstonehaugh 2 wins together" in drawn


def test_those_who_share_an_award_are_listed_by_date(laptop):
    club = laptop.new_club()
    for name, day in (("Cleo", "2025-01-09"), ("Ann", "2025-05-08"), ("Bea", "2025-12-11")):
        club.evening(day, day)
        club.card(name, 12, 12, evening=day)
    laptop.settle()
    assert (
        "Cleo 12 wins on January 9, 2025 Ann 12 wins on May 8, 2025 Bea 12 wins on December 11, 2025"
        in words(club.page("/awards/2025").text)
    )


def test_a_period_without_evenings_has_no_awards(played):
    assert winners(played, "2019") == {}
    for path in ("", "/tv?step=x", "/certificates"):
        assert "after a night is played" in played.page(f"/awards/2019{path}").text


def test_the_championships_winner_comes_first_even_with_no_wins(played):
    played.evening("party", "2027-01-09", came=NAMES[:4])
    played.service.settle()
    ok(played.put("/evenings/party/final", {"period": "2026"}), 201)
    ok(played.put("/evenings/party/final/places", {"places": [played.ids["Dot"]]}))
    assert next(iter(winners(played).items())) == ("champion", {"Dot": 1})
    assert "Won the championship" in played.page(f"/awards/2026/players/{played.ids['Dot']}").text
    seasons = {season["period"]: season for season in ok(played.get("/records"))["seasons"]}
    assert seasons["2026"]["championship"]["name"] == "Dot"
    assert "Won the championship Dot" in words(played.page("/records").text)
    assert ok(played.get("/standings/2026/story"))["sentences"][0].startswith("Dot wins the championship")
    first = period_poster(played.service.context(), "2026").highlights[0]
    assert (first.label, first.names) == ("Champion", ["Dot"])
    pages = {name: played.page(f"/players/{played.ids[name]}?period=2026").text for name in ("Ann", "Dot")}
    assert [name for name, page in pages.items() if "won at the final table" in page] == ["Dot"]


def test_an_award_says_so_when_a_sub_who_may_have_done_better_is_left_out(laptop):
    club = laptop.new_club(subs_on_boards=False)
    sue = ok(club.post("/players", {"players": [{"name": "Sue", "status": "sub"}]}))["players"][0]
    club.ids["Sue"] = sue["id"]
    club.evening()
    club.card("Ann", 6, 6)

    def meaning(period):
        club.service.settle()
        return ok(club.get(f"/awards/{period}"))["awards"][0]["meaning"]

    assert meaning("2026") == "The most rounds won"
    club.card("Sue", 10, 2)
    assert meaning("2026") == "The most rounds won, among members"
    assert meaning("2026-03") == "The most rounds won"


def test_a_guest_gets_no_award_record_or_crown_and_keeps_nobody_from_one(played):
    played.evening("gala", "2026-04-11", fundraiser=True, in_standings=True)
    played.ids["Zoe"] = ok(played.post("/evenings/gala/door", {"name": "Zoe"}))["player"]
    played.card("Zoe", 9, 9, 9, evening="gala")
    assert winners(played)["most_wins"] == {"Ann": 2, "Bea": 2}
    hall = ok(played.get("/records"))
    assert (hall["records"][0]["value"], hall["seasons"][0]["most_wins"]["value"]) == (2, 2)
    assert "Zoe" not in str([hall, awards_of(played)])


def test_a_year_kept_as_totals_wins_titles_and_sets_no_record_of_a_night(played):
    played.evening("april", "2026-04-11")
    played.record(evening="april")
    put_totals(played.service.context(), "2026", {played.ids["Eve"]: Totals(9, 90, 70)})
    found = winners(played)
    assert (found["most_wins"], found["best_night"]) == ({"Eve": 90}, {"Ann": 2, "Bea": 2})
    assert "perfect_attendance" not in found
    hall = ok(played.get("/records"))
    assert hall["seasons"][0]["most_wins"]["holders"][0]["name"] == hall["players"][0]["name"] == "Eve"
    assert (hall["from_totals"], hall["records"][0]["value"]) == ([2026], 2)
    assert "The totals kept for 2026 are included" in played.page("/records").text


def test_a_crowd_on_the_tv_is_spread_evenly_and_its_words_are_said_once(laptop):
    names = [f"Ann {number}" for number in range(25)]
    club = laptop.new_club(names=names)
    club.evening()
    for name in names:
        club.card(name, 3, 0)
    laptop.settle()
    order = slides(read_awards(laptop.context(), "2026"))
    assert [(len(slide.winners), slide.citation) for slide in order] == [
        (0, ""),
        (13, "3 wins"),
        (12, "3 wins"),
    ]
