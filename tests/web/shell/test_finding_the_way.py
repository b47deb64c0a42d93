"""Each person is led to her next step, in her own words."""

import pytest

from chalicelib.service.clubs.desk import note_on_desk
from chalicelib.service.honours.posters import night_poster
from tests.support.service import NAMES, ok, refused, words

HTML = {"Accept": "text/html"}


@pytest.fixture
def club(laptop):
    laptop.set_day("2026-03-14")
    return laptop.new_club()


def link(club, path="/keys", **body):
    return ok(club.post(path, body), 201)["key"]


def test_the_awards_of_a_running_season_are_a_tap_away(club):
    club.evening()
    club.record()
    for period in ("2026", "2026-03"):
        assert 'href="/clubs/maple/awards/2026"' in club.page(f"/standings/{period}").text
    assert club.page("/standings").location.endswith("/standings/2026")


def test_the_waiting_list_does_not_look_like_a_seat(club):
    ok(club.put("/evenings/next", {"date": "2026-04-11", "seats": 4}), 201)
    for name in NAMES[:5]:
        ok(club.put(f"/evenings/next/replies/{club.ids[name]}", {"answer": "in"}))
    hers = link(club, kind="member", player=club.ids[NAMES[4]])
    assert 'aria-pressed="false">Waiting<' in club.page(key=hers).text


def test_a_members_own_link_runs_the_night_that_she_hosts_and_no_other(club):
    for evening, day, host in (("tonight", "2026-03-14", "Ann"), ("next", "2026-04-11", "Bea")):
        ok(club.put(f"/evenings/{evening}", {"date": day, "seats": 12, "host": club.ids[host]}), 201)
    ann = link(club, kind="member", player=club.ids["Ann"])
    assert '/evenings/tonight">Start the night' in club.page(key=ann).text
    refused(club.post("/evenings/tonight/keys", key=ann), 409, "Start the night")
    card = f"/cards/{club.ids['Cleo']}", {"wins": 3, "losses": 3, "buncos": 0}
    ok(club.put("/evenings/tonight" + card[0], card[1], key=ann), 201)
    refused(club.put("/evenings/next" + card[0], card[1], key=ann), 403)
    refused(club.get("/keys", key=ann), 403)


def test_a_planned_night_is_still_offered_the_morning_after(club):
    ok(club.put("/evenings/planned", {"date": "2026-03-14", "seats": 12}), 201)
    club.service.set_day("2026-03-15")
    assert '/evenings/planned">Enter last night' in club.page().text
    started = club.form("/new-evening", "Type in paper cards").press("Type in paper cards")
    assert started.location.endswith("/evenings/planned/cards")


def test_a_planned_night_is_not_offered_once_it_was_played_a_day_late(club):
    ok(club.put("/evenings/planned", {"date": "2026-03-14", "seats": 12}), 201)
    club.service.set_day("2026-03-15")
    club.evening(day="2026-03-15", came=NAMES[:4])
    club.record()
    ok(club.post("/evenings/march/close"))
    assert "Send the results" in club.page().text


def test_a_hostesss_link_leads_to_her_night(club):
    club.evening()
    page = club.page("?key=" + link(club, "/evenings/march/keys", kind="host"), key=None, headers=HTML)
    assert 'href="/clubs/maple/evenings/march?key=' in page.text


def test_a_locked_page_says_whom_to_ask(club):
    dead, start = club.page(key="0" * 40, headers=HTML), club.service.call("GET", "/start", headers=HTML)
    assert "Ask its organiser" in dead.text
    assert "Ask the person who set up this site" in start.text
    assert not {"operator", "viewer", "scorer", "key"} & set(words(dead.text + start.text).split())


def test_home_asks_her_to_keep_her_link_until_she_has(club):
    assert "Keep your organiser link safe" in club.page().text
    club.submit("/access", {"kept": "yes"})
    assert "Keep your organiser link safe" not in club.page().text


def test_home_has_the_date_of_the_last_backup(club):
    club.evening()
    club.record()
    club.get("/backup")
    assert "Last backup: March 14, 2026" in words(club.page().text)


def test_home_names_the_winner_of_a_roll_off(club):
    rules = {"prizes": [{"category": "most_wins"}], "tied_prizes": "roll_off"}
    club.evening(rules=rules, roll_offs={"most_wins": club.ids["Bea"]})
    club.record()
    ok(club.post("/evenings/march/close"))
    last_night = words(club.page().text.partition('id="last-night"')[2].partition("</section>")[0])
    assert "Most wins: Bea , 1" in last_night


def test_a_fundraisers_picture_has_the_cause_and_the_amount(club):
    club.evening("gala", fundraiser=True, rules={"buy_in_cents": 2500, "cause": "the library", "prizes": []})
    ok(club.post("/evenings/gala/door", {"name": "Mary Smith", "paid": True}))
    assert "$25 raised for the library" in night_poster(club.service.context(), "gala").subtitle


def test_out_in_the_list_asks_before_a_seat_goes_and_never_drops_a_sub(club):
    def tap(answer, name):
        return club.submit("/evenings/next", {"action": "reply-tap", "tapped": f"{answer} {club.ids[name]}"})

    ok(club.put("/evenings/next", {"date": "2026-04-11", "seats": 4}), 201)
    for name in NAMES[:5]:
        tap("in", name)
    assert "Not saved yet. Eve is waiting, and would get the seat." in words(tap("out", "Ann").text)
    tap("surely-out", "Ann")
    club.add("Uma")
    ok(club.put(f"/evenings/next/replies/{club.ids['Bea']}", {"answer": "out", "sub": club.ids["Uma"]}))
    tap("out", "Bea")
    replies = ok(club.get("/evenings/next/replies"))
    assert (set(replies["out"]), len(replies["subs"])) == ({club.ids["Ann"], club.ids["Bea"]}, 1)


def test_home_leads_through_a_paper_night(club):
    def step():
        return words(club.page().text.partition('class="main-action">')[2].partition("</p>")[0])

    ok(club.call("PATCH", "", {"scoring": "paper"}))
    club.evening(came=NAMES[:4])
    assert step() == "Enter the cards"
    for name in NAMES[:4]:
        club.card(name, 3, 3)
    assert step() == "Finish the night"
    ok(club.post("/evenings/march/close"))
    assert step() == "Send the results"


def test_a_step_of_the_set_up_can_be_left_out_or_looked_at_again(laptop, club):
    note_on_desk(laptop.context(), setting_up="when")
    club.submit("/setup/when", {})
    assert '/setup/money">Go on setting up' in club.page().text
    club.submit("/setup/money", {"scoring": "phones"})
    club.submit("/setup/invite", {})
    club.form("/setup/money", "Next").press("Next")
    assert (ok(club.get(""))["scoring"], "/setup/" in club.page().text) == ("phones", False)
