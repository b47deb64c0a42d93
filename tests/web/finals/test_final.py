import pytest

from chalicelib.service.finals.seeding import champion, seated_final
from tests.support.service import NAMES, ok, refused, words

E = "/evenings/march"
FINAL = E + "/final"
FIRST_SEED_WINS = [{"a": 21, "b": points} for points in (5, 9, 12)]


@pytest.fixture
def club(laptop):
    """Nine cards, the best first."""
    club = laptop.new_club()
    club.evening(came=NAMES[:9])
    for losses, name in enumerate(NAMES[:9]):
        club.card(name, 12 - losses, losses)
    return club


def names(people):
    return [person["name"] for person in people]


def play(club, number=1, scores=FIRST_SEED_WINS, **more):
    players = ok(club.get(FINAL))["tables"][number - 1]["players"]
    return club.put(f"{FINAL}/tables/{number}", {"players": players, "scores": scores}, **more)


def warnings(club):
    return " ".join(ok(club.get(E + "/prizes"))["warnings"])


def test_a_hostess_plays_a_final_on_the_page_and_the_totals_stay(club):
    before, key = club.standings()["players"], ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    club.form(FINAL, "Seat the top 4", key=key).press("Seat the top 4")
    assert "Behind Dot: fewer wins" in words(club.page(FINAL).text)
    assert "no winner yet" in warnings(club)
    form = club.form(FINAL, "Save the final table", key=key)
    form.fill({f"{team}-1-{n}": points for n in (1, 2, 3) for team, points in (("a", "5"), ("b", "21"))})
    form.press("Save the final table")
    assert "Level: roll off" in club.page(E + "/board").text
    form = club.form(FINAL, "Save the final table", key=key)
    form.fill({"roll_off-1-1": club.ids["Dot"]})
    form.press("Save the final table")
    assert club.names(final_places(club.service.context(), "march")) == ["Dot", "Bea", "Cleo", "Ann"]
    assert "Dot wins!" in words(club.page(E + "/board").text)
    assert "final" not in warnings(club)
    assert club.standings()["players"] == before


def test_half_a_score_is_asked_about_and_kept(club):
    ok(club.put(FINAL, {}), 201)
    form = club.form(FINAL, "Save the final table")
    form.fill({"a-1-1": "23"})
    answer = form.press("Save the final table")
    assert "Type both teams’ points" in answer.text
    assert 'value="23"' in answer.text


def test_whoever_has_left_is_passed_over(club):
    ok(club.put(f"{E}/attendance/{club.ids['Ann']}", {"here": False}))
    final = ok(club.put(FINAL, {"pass_over": [club.ids["Cleo"]]}), 201)
    assert names(final["finalists"]) == ["Bea", "Dot", "Eve", "Fay"]
    assert (names(final["passed_over"]), final["warnings"]) == (["Ann", "Cleo"], [])


def test_too_few_players_are_told_why(club):
    away = [club.ids["Ann"], club.ids["Bea"]]
    refused(club.put(FINAL, {"size": 8, "pass_over": away}), 422, "7 players")


def test_a_repeat_changes_nothing_and_a_correction_needs_the_etag(club):
    assert ok(club.put(FINAL, {}), 201) == ok(club.put(FINAL, {}))
    refused(club.put(FINAL, {"size": 8}), 409, "Undo it first")
    first = play(club)
    assert ok(play(club)) == ok(first)
    other = [{"a": 3, "b": 21}, {"a": 4, "b": 21}, {"a": 21, "b": 5}]
    refused(play(club, scores=other), 409, "If-Match")
    assert ok(play(club, scores=other, etag=first.headers["ETag"]))["places"][0]["name"] == "Bea"
    refused(play(club, etag=first.headers["ETag"]), 412)


def test_a_correction_to_the_night_reseats_nobody_but_says_so(club):
    ok(club.put(FINAL, {}), 201)
    ok(club.put(f"{E}/cards/{club.ids['Eve']}", {"wins": 12, "losses": 0, "buncos": 1}, etag="*"))
    assert names(ok(club.get(FINAL))["finalists"]) == NAMES[:4]
    assert "would now give a seat to Eve" in warnings(club)


def test_a_corrected_semi_final_sets_the_last_table_aside(club):
    ok(club.put(FINAL, {"size": 8}), 201)
    for number in (1, 2, 3):
        final = ok(play(club, number))
    assert len(final["places"]) == 8
    final = ok(play(club, scores=[{"a": points, "b": 21} for points in (1, 2, 3)], etag="*"))
    assert final["places"] == []
    assert "set aside" in warnings(club)


def test_a_paper_final_names_its_winner_and_can_be_undone_and_brought_back(club):
    ok(club.put(FINAL, {}), 201)
    tag = club.page(E + "/board").headers["ETag"]
    refused(club.put(FINAL + "/places", {"places": [club.ids["Eve"]]}), 422, "plays in the final")
    ok(club.put(FINAL + "/places", {"places": [club.ids["Cleo"]]}))
    assert club.page(E + "/board").headers["ETag"] != tag
    refused(play(club), 409, "Cleo is named by hand")
    ok(club.call("DELETE", FINAL, etag="*"))
    assert final_places(club.service.context(), "march") is None
    assert "Cleo wins" not in words(club.page(E + "/board").text)
    assert ok(club.post(FINAL + "/restore"))["places"][0]["name"] == "Cleo"


def test_a_championship_seats_the_periods_best_who_came_and_is_found_by_period(club):
    club.evening("party", "2027-01-09", came=NAMES[1:])
    club.service.settle()
    final = ok(club.put("/evenings/party/final", {"period": "2026"}), 201)
    assert names(final["finalists"]) == NAMES[1:5]
    refused(club.put(FINAL, {"period": "2026"}), 409, "January 9, 2027")
    ok(club.put("/evenings/party/final/places", {"places": [club.ids["Eve"]]}))
    assert ok(club.get("/standings/2026/championship"))["places"][0]["name"] == "Eve"
    assert champion(club.service.context(), "2026") == club.ids["Eve"]
    assert final_places(club.service.context(), "party") is None
    club.record("Bea Cleo Dot Eve", evening="party")
    tv = words(club.page("/evenings/party/board").text)
    assert "Game 1, round 1" in tv
    assert "The 2026 championship: Eve wins!" in tv
    ok(club.call("DELETE", "/evenings/party", etag="*"))
    assert champion(club.service.context(), "2026") is None


def test_the_tv_shows_what_a_fundraiser_has_raised(club):
    prizes = [{"category": "most_wins", "cents": 5000}]
    rules = {"buy_in_cents": 2500, "fixed_prizes": "exact", "cause": "the library", "prizes": prizes}
    ok(club.call("PATCH", E, {"rules": rules}))
    assert "raised" not in club.page(E + "/board").text
    ok(club.call("PATCH", E, {"fundraiser": True}))
    ok(club.post(E + "/paid"))
    assert "$175 raised for the library" in words(club.page(E + "/board").text)


def test_the_tv_follows_a_ticket_that_is_paid_ahead(club):
    prizes = [{"category": "most_wins", "cents": 5000}]
    rules = {"buy_in_cents": 2500, "fixed_prizes": "exact", "prizes": prizes}
    ok(club.call("PATCH", E, {"rules": rules, "fundraiser": True}))
    ok(club.post(E + "/paid"))
    holder = club.post(E + "/tickets", {"names": ["Zora"]}).json["tickets"][0]["id"]
    known = {"If-None-Match": club.page(E + "/board").headers["ETag"]}
    ok(club.put(f"{E}/paid/{holder}", {"paid": True}))
    assert "$200 raised" in words(club.page(E + "/board", headers=known).text)


def test_a_decided_final_takes_the_main_prize_and_its_places(club):
    prizes = [{"category": "most_wins", "place": place} for place in (1, 2)]
    ok(club.call("PATCH", E, {"rules": {"prizes": prizes}}))
    club.form(FINAL, "Seat the top 4").press("Seat the top 4")
    play(club, scores=[{"a": points, "b": 21} for points in (5, 9, 12)])
    champion, second = ok(club.get(E + "/prizes"))["prizes"]
    assert (champion["title"], second["title"]) == ("The final", "The final, second place")
    places = final_places(club.service.context(), "march")
    assert [winner["id"] for winner in champion["winners"] + second["winners"]] == places[:2]
    assert club.ids["Ann"] == places[-1]


def final_places(context, evening_id):
    """Those that decide a prize."""
    final = seated_final(context, evening_id)
    return final.places() if final and not final.period else None
