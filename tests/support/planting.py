"""A club that has a document of every kind."""

from chalicelib.club.tallies import Totals
from chalicelib.service.money.paid import mark_paid
from chalicelib.service.roster.contacts import ContactEdit, edit_contact
from chalicelib.service.standings.counting import put_totals
from chalicelib.store.kinds import KINDS
from tests.support.service import NAMES, ok


def plant_every_kind(service):
    club = service.new_club()
    club.evening(came=NAMES[:4])
    club.record()
    club.card("Lou", 3, 3)
    ok(club.put(f"/evenings/march/replies/{club.ids['Joy']}", {"answer": "out"}))
    ok(club.post("/evenings/march/keys"), 201)
    ok(club.post("/evenings/march/tv-code"))
    ok(club.post("/keys", {"kind": "member", "player": club.ids[NAMES[0]]}), 201)
    ok(club.post("/imports", f"Date,Name,Wins,Losses,Buncos\n2026-03-14,{NAMES[5]},3,3,0".encode()))
    club.submit("/roster", {"names": "Newcomer"})
    edit_contact(service.context("maple"), club.ids[NAMES[0]], ContactEdit(phone="312-555-0142"))
    put_totals(service.context("maple"), "2019", {club.ids[NAMES[0]]: Totals(9, 118, 98)})
    ok(club.call("PATCH", "/evenings/march", {"rules": {"buy_in_cents": 500}}))
    mark_paid(service.context("maple"), "march", club.ids[NAMES[0]], True)
    ok(club.put("/dues/2026", {"cents": 2000}))
    ok(club.put("/ledger-entries/dice", {"kind": "spending", "cents": 899, "text": "Dice"}), 201)
    ok(club.post("/evenings/march/close"))
    ok(club.post("/evenings/march/reopen"))
    service.settle()
    ok(club.put("/evenings/march/final", {"period": "2026"}), 201)
    club.submit("/access", {"kept": "yes"})
    service.settle()
    return club


def documents_of(service, club_id="maple"):
    """By kind and name, whatever generation they are in."""
    context, found = service.context(club_id), {}
    for kind in KINDS:
        for evening in context.register.days() if kind.owner == "evening" else [""]:
            for name, document in context.docs.each(kind.all(context.generation, evening)).items():
                found[kind, evening, name] = document
    return found
