import pytest

from chalicelib.club.cards import SentCard
from chalicelib.service.play.cards import record_card
from chalicelib.service.roster.deleting import delete_marked, mark_for_deletion
from chalicelib.store import generations
from tests.service.roster.test_merges import merge
from tests.support.service import OPERATOR, ok, refused, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening()
    return club


def delete(club, name):
    return club.call("DELETE", f"/players/{club.ids[name]}")


def delete_all(club, *names):
    context = club.service.context()
    players = [club.ids[name] for name in names if club.ids[name] in context.roster.players]
    return delete_marked(context, mark_for_deletion(context, players))


def check_backup_restores(club):
    ok(club.service.call("POST", "/v1/restores?id=copy", club.get("/backup").data, OPERATOR), 201)


def test_only_a_player_whom_nothing_names_is_deleted(club):
    club.record()
    ok(club.call("DELETE", table_path(), etag="*"))
    club.evening("april", "2026-04-11", host=club.ids["Eve"])
    club.card("Fay", 1, 1, evening="april")
    club.call("DELETE", "/evenings/april?confirm=april", etag="*")
    ok(merge(club, "Kit", "Joy"))
    for name, why in {"Ann": "voided", "Eve": "host", "Fay": "deleted night", "Joy": "merge"}.items():
        refused(delete(club, name), 409, why)
    ok(delete(club, "Lou"))
    refused(delete(club, "Lou"), 404)
    assert delete_all(club, *club.ids) == [club.ids[n] for n in ("Gwen", "Hope", "Ida")]
    check_backup_restores(club)


def test_a_result_slower_than_a_whole_deletion_brings_her_back(club):
    club.service.plant(
        club.service.context().roster_ref, lambda roster: roster.but(named_in={})
    )  # no newcomer
    club.service.just_before_the_next_write(lambda: delete_all(club, "Ann"))
    club.record()
    assert club.totals()["Ann"] == 1
    check_backup_restores(club)


def test_a_card_that_comes_during_a_deletion_calls_it_off(club, monkeypatch):
    def card():
        record_card(club.service.context(), "march", club.ids["Ann"], SentCard(wins=3, losses=1, buncos=0))

    monkeypatch.setattr(
        generations, "wait_for_writers", lambda _: club.service.just_before_the_next_write(card)
    )
    refused(delete(club, "Ann"), 409, "card")
    assert club.totals() == {"Ann": 3}


def test_a_result_whose_player_was_lost_is_restored_under_a_placeholder(club):
    club.record()
    club.service.plant(club.service.context().roster_ref, lambda roster: roster.without([club.ids["Ann"]]))
    check_backup_restores(club)
    assert club.service.context().in_club("copy").roster.name(club.ids["Ann"]) == "Unknown player 1"
