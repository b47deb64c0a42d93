"""Two acts at once: the second gets in after the first has read and decided."""

import gzip

import pytest

from tests.support.service import NAMES, ok, refused, table_path

E = "/evenings/march"
SHEET = b"date,player,wins,losses,buncos\n2026-02-14,Ann,4,2,1"


def test_one_paid_ticket_list_sent_to_two_processes_is_sold_once(service, club):
    def send():
        return ok(club.post(E + "/tickets", {"names": ["Mia", "Nan"], "paid": True}))

    club.evening(fundraiser=True, rules={"buy_in_cents": 2500})
    service.just_before_the_next_write(send)
    assert len(send()["tickets"]) == 2
    assert len(ok(club.get("/players"))["players"]) == len(NAMES) + 2
    assert ok(club.get(E + "/prizes"))["pot_cents"] == 5000


def test_of_two_guests_for_the_last_ghost_seat_one_waits_for_the_next_round(service, club):
    def check_in(name):
        return ok(club.post(E + "/door", {"name": name}))

    club.evening(fundraiser=True)
    for name in ("Mia", "Nan", "Oda"):
        check_in(name)
    ok(club.post(E + "/games/1/rounds/1/start"))
    service.just_before_the_next_write(lambda: check_in("Pam"))
    late = check_in("Rae")
    live = ok(club.get(E + "/live"))
    assert (late["round"], late["table"], live["still_out"]) == (2, None, [1])


@pytest.mark.parametrize(
    ("path", "body"),
    [("/keys", {"kind": "organiser"}), ("/keys", {"kind": "member", "player": "Ann"}), (E + "/keys", {})],
)
def test_an_organiser_who_is_revoked_meanwhile_gets_no_key(service, club, path, body):
    club.evening()
    helper = ok(club.post("/keys", {"kind": "organiser"}), 201)
    service.just_before_the_next_write(lambda: ok(club.call("DELETE", f"/keys/{helper['id']}")))
    body = {name: club.ids.get(value, value) for name, value in body.items()}
    refused(club.post(path, body, key=helper["key"]), 401)
    assert len(ok(club.get("/links"))["links"]) == 1


@pytest.mark.parametrize("score", ["card", "result"])
def test_a_score_that_lands_after_its_import_is_undone_is_refused_and_leaves_nothing(service, club, score):
    import_id = ok(club.post("/imports", SHEET))["id"]
    service.just_before_the_next_write(lambda: ok(club.call("DELETE", f"/imports/{import_id}")))
    if score == "card":
        answer = club.put(
            f"/evenings/2026-02-14/cards/{club.ids['Bea']}", {"wins": 1, "losses": 5, "buncos": 0}
        )
    else:
        answer = club.put(table_path("2026-02-14"), club.result())
    refused(answer, 404)
    club.evening("2026-02-14", "2026-02-14")
    assert ok(club.get("/evenings/2026-02-14/live"))["players"] == []


def test_of_two_championships_of_one_period_one_stands(service, club):
    for evening in ("march", "april"):
        club.evening(evening, came=NAMES[:4])
        club.record(evening=evening)
    service.settle()
    service.just_before_the_next_write(lambda: ok(club.put("/evenings/april/final", {"period": "2026"}), 201))
    refused(club.put(E + "/final", {"period": "2026"}), 409, "seated already")
    refused(club.get(E + "/final"), 404)


def test_a_swap_with_a_hostess_who_gives_up_meanwhile_leaves_nobody_two_nights(service, club):
    ann, bea = club.ids["Ann"], club.ids["Bea"]
    club.evening("may", "2099-05-12", host=ann)
    club.evening("june", "2099-06-09", host=bea)
    service.just_before_the_next_write(lambda: ok(club.call("DELETE", f"/evenings/june/hosting/{bea}")))
    ok(club.post(f"/evenings/may/hosting/{ann}/swap", {"evening": "june"}))
    assert [each["host"] for each in ok(club.get("/evenings"))["evenings"]] == [None, ann]


def test_a_contact_that_is_saved_during_her_deletion_does_not_outlive_her(service, club):
    lou = club.ids["Lou"]
    service.just_before_the_next_write(lambda: ok(club.call("DELETE", f"/players/{lou}")))
    refused(club.call("PATCH", f"/players/{lou}/contact", {"address": "1 Elm St"}), 404)
    assert b"Elm" not in gzip.decompress(club.get("/backup").data)
