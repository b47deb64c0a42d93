"""What the upgrade to format 3 writes down, so that nothing above the store need know the old formats."""

import json
from datetime import datetime
from uuid import NAMESPACE_URL, uuid5

import pytest

from chalicelib.club.keys import derived_key, key_hash
from chalicelib.store import kinds, upgrades
from tests.support.older import released_backup, released_key, store_in_format_2
from tests.support.service import OPERATOR, ok, refused


def opened(laptop, backup, how="backup"):
    """Gives a caller of the API, with the released organiser's key."""
    if how == "backup":
        ok(laptop.call("POST", "/v1/restores", json.dumps(backup).encode(), OPERATOR), 201)
    else:
        store_in_format_2(laptop.backend.store, backup)

    def call(method, path, body=None, key=None):
        return laptop.call(method, "/v1/clubs/maple" + path, body, key or released_key(backup["format"]))

    return call


either_way = pytest.mark.parametrize("how", ["backup", "store"])


def test_a_link_of_format_1_has_two_spellings_that_are_revoked_together(laptop):
    backup = released_backup(1)
    (record,) = [each for each in backup["club"]["keys"] if each["kind"] == "viewer"]
    handed_out = derived_key(released_key(1), record["id"])
    call = opened(laptop, backup)
    (copied,) = [each["key"] for each in ok(call("GET", "/keys"))["keys"] if each["id"] == record["id"]]
    assert [ok(call("GET", "/me", key=key))["role"] for key in (handed_out, copied)] == ["viewer"] * 2
    ok(call("DELETE", f"/keys/{record['id']}"))
    for key in (handed_out, copied):
        refused(call("GET", "/keys", key=key), 401)


def test_a_key_that_is_planted_in_an_organisers_record_opens_nothing():
    stored = {"id": "k", "kind": "organiser", "hash": key_hash("hers"), "key": "planted"}
    assert upgrades._key(stored)["hashes"] == [key_hash("hers")]


def test_format_1_keeps_its_pot_by_ticks_its_scaled_prizes_and_its_payouts(laptop):
    backup = released_backup(1)
    evening = backup["evenings"]["march"]["evening"]
    del evening["pot_cents"]
    evening["players"] += [*backup["club"]["merges"]]  # ticked under both spellings, and counted twice
    call = opened(laptop, backup)
    sheet = ok(call("GET", "/evenings/march/prizes"))
    assert sheet["pot_cents"] == 500 * max(len(evening["players"]), len(sheet["players"]))
    assert ok(call("GET", ""))["rules"]["fixed_prizes"] == "scale"
    paid = sum(winner["cents"] for prize in sheet["prizes"] for winner in prize["winners"])
    assert ok(call("GET", "/ledger/2027"))["brought_forward_cents"] == -paid < 0


def test_a_ring_of_merges_becomes_one_person(laptop):
    backup = released_backup(1)
    ((spelling, person),) = backup["club"]["merges"].items()
    backup["club"]["merges"][person] = spelling
    players = ok(opened(laptop, backup)("GET", "/players"))["players"]
    merged = {each["id"]: each["merged_into"] for each in players if each["merged_into"]}
    assert merged == {max(spelling, person): min(spelling, person)}


@either_way
def test_a_closed_evening_keeps_the_currency_and_a_retired_sub_stays_a_sub(laptop, how):
    backup = released_backup(2)
    backup["club"] |= {"first_currency": "£"}
    del backup["evenings"]["june"]["evening"]["currency"]
    player_id, player = next(iter(backup["roster"]["players"].items()))
    player |= {"status": "retired", "retired_as_sub": True}
    call = opened(laptop, backup, how)
    assert ok(call("GET", "/evenings/june/prizes"))["currency"] == "£"
    found = ok(call("GET", f"/players/{player_id}"))
    assert (found["status"], found["sub"]) == ("retired", True)


@either_way
@pytest.mark.parametrize("marked_paid", [False, True])
def test_an_imported_evening_keeps_its_money_only_if_someone_marked_it_paid(laptop, how, marked_paid):
    backup = released_backup(2)
    june = backup["evenings"]["june"]
    payer = june["evening"]["players"][0]
    june["evening"] |= {"players": [], "first_seating": [], "edition": 0}
    del june["paid_out"]
    if marked_paid:
        june["paid"] = {"cents": {payer: 500}}
    entries = ok(opened(laptop, backup, how)("GET", "/ledger/2026-06"))["entries"]
    assert [each["kind"] for each in entries] == (["buy_ins", "payouts"] if marked_paid else [])


def with_imported_evening(backup, **edits):
    rules = backup["club"]["settings"]["rules"]
    evening = {"date": "2025-02-14", "rules": rules, "closed": True, "currency": "$"}
    backup["evenings"]["2025-02-14"] = {"evening": evening | {"buy_ins_by_ticks": False} | edits}
    ((name, part),) = backup["import_parts"].items()
    part["steps"].append({"evening": "2025-02-14", "opened": "0123456789abcdef"})
    return name.partition("#")[0]


@either_way
@pytest.mark.parametrize(("edits", "status"), [({}, 404), ({"note": "Snowed in"}, 200)])
def test_an_import_of_the_earlier_release_can_still_be_undone(laptop, how, edits, status):
    backup = released_backup(2)
    import_id = with_imported_evening(backup, **edits)
    call = opened(laptop, backup, how)
    ok(call("DELETE", f"/imports/{import_id}"))
    assert call("GET", "/evenings/2025-02-14").status_code == status


def test_an_imported_evening_that_was_closed_by_hand_keeps_its_payouts(laptop):
    backup = released_backup(2)
    june = backup["evenings"]["june"]
    with_imported_evening(backup, rules=june["evening"]["rules"], edition=2)
    backup["evenings"]["2025-02-14"]["paid_out"] = june["paid_out"]
    entries = ok(opened(laptop, backup)("GET", "/ledger/2025"))["entries"]
    assert "payouts" in [each["kind"] for each in entries]


def test_a_rule_of_play_leaves_the_scaled_prizes_of_a_closed_evening_alone(laptop):
    backup = released_backup(2)
    backup["evenings"]["june"]["evening"]["rules"]["cause"] = "The library"
    edited = ok(opened(laptop, backup)("PATCH", "/evenings/june", {"rules": {"wipeout": True}}))
    assert edited["rules"]["fixed_prizes"] == "scale"


def test_a_cause_is_no_longer_starved_by_scaled_prizes_unless_the_evening_has_paid(laptop):
    backup = released_backup(2)
    for evening_id in ("march", "june"):
        backup["evenings"][evening_id]["evening"]["rules"]["cause"] = "The library"
    call = opened(laptop, backup)
    ways = [ok(call("GET", f"/evenings/{each}"))["rules"]["fixed_prizes"] for each in ("march", "june")]
    assert ways == ["exact", "scale"]


def test_calendar_links_and_ids_outlive_the_upgrade(laptop):
    backup = released_backup(2)
    record = next(each for each in backup["club"]["keys"] if each["kind"] == "organiser")
    feed_key = derived_key(record["hash"], "calendar feed")
    founded = int(datetime.fromisoformat(backup["club"]["created_at"]).timestamp())
    feed = opened(laptop, backup, "store")("GET", "/calendar.ics", key=feed_key).text
    assert f"UID:{uuid5(NAMESPACE_URL, f'bunco:maple:{founded}:2099-01-13')}" in feed
    assert "SEQUENCE:1\r" in feed


def test_a_club_with_a_damaged_document_is_left_for_the_earlier_version(laptop):
    backup = released_backup(2)
    backup["evenings"]["april"]["rounds"]["01#01"]["tables"] = "damaged"
    call = opened(laptop, backup, "store")
    assert call("GET", "").status_code == 500
    assert laptop.backend.store.get(kinds.club("maple").key).format == 2
