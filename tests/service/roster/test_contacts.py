"""Phones, emails, addresses and an app's own ids."""

from random import Random

import pytest

from chalicelib.club.contacts import Contact
from chalicelib.core.errors import Impossible
from chalicelib.service.roster.people import add_people
from chalicelib.service.roster.players import NewPlayer
from chalicelib.store import kinds
from tests.support.service import ok, refused, words


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=["Ann", "Annie", "Bea"], public=True)
    ok(edit(club, "Ann", phone="555-0142"))
    return club


def edit(club, name, **details):
    return club.call("PATCH", f"/players/{club.ids[name]}/contact", details)


def contact(club, name):
    return ok(club.get(f"/players/{club.ids[name]}/contact"))


def add(club, **player):
    return club.post("/players", {"players": [player]})


@pytest.mark.parametrize(
    ("phone", "link"),
    [
        ("(312) 555-0142 x7", "tel:3125550142;ext=7"),
        ("+44 (0)20 7946 0958", "tel:+442079460958"),
        ("*21*5550142#", ""),
        ("javascript:1", ""),
    ],
)
def test_a_link_only_dials(phone, link):
    assert Contact(phone=phone).tel == link


def test_a_bad_detail_is_refused_by_name(club):
    assert "phone" in str(refused(edit(club, "Ann", phone="ask Bea"), 422))
    assert "email" in str(refused(edit(club, "Ann", email="ann@example.com?bcc=x"), 422))


def test_details_follow_a_merge_and_its_undoing(club):
    merge = f"/players/{club.ids['Ann']}/merge"
    ok(club.post(merge, {"into": club.ids["Annie"]}))
    assert [(c["player"], c["phone"]) for c in ok(club.get("/contacts"))["contacts"]] == [
        (club.ids["Annie"], "555-0142")
    ]
    ok(club.call("DELETE", merge))
    assert (contact(club, "Ann")["phone"], contact(club, "Annie")["phone"]) == ("555-0142", "")
    ok(club.post(merge, {"into": club.ids["Annie"]}))
    assert ok(edit(club, "Annie", phone=None))["phone"] == ""


def test_erasing_and_deleting_leave_nothing(club, laptop):
    ok(add(club, name="Bea", email="bea@example.com", external_id="u1"))
    assert ok(club.post(f"/players/{club.ids['Bea']}/erase"))["external_id"] is None
    ok(club.call("DELETE", f"/players/{club.ids['Ann']}"))
    context = laptop.context()
    assert context.read(kinds.CONTACTS.of(context.generation)).players == {}


def test_adding_never_replaces_a_detail(club):
    body = {"players": [{"name": "Cleo"}, {"name": "Ann", "phone": "555-0199"}]}
    refused(club.post("/players", body), 409, "Ann has another phone")
    assert len(ok(club.get("/players"))["players"]) == 3


def test_an_external_id_finds_one_player_and_is_not_public(club):
    (first,) = ok(add(club, name="Cleo", external_id="u1"))["players"]
    assert ok(add(club, name="Cleo Hart", external_id="u1"))["players"] == [first]
    assert ok(club.get("/players?external_id=u1"))["players"] == [first]
    refused(add(club, name="Cleo", external_id="u2"), 409, "another external id")
    refused(club.call("PATCH", f"/players/{club.ids['Ann']}", {"external_id": "u1"}), 409, "Cleo")
    assert '"u1"' not in club.get("/players", key=None).text
    refused(club.get("/players?external_id=u1", key=None), 403)


@pytest.mark.parametrize(("ticks", "phone"), [(False, "555-0142"), (True, "555-0199")])
def test_a_sheet_is_shown_first_and_replaces_only_what_is_ticked(club, ticks, phone):
    sheet = b"Members\nName,Cell,Street,City,Birthday\nAnn,555-0199,1 Elm St,Ames,May\nCleo,soon,,,\n"
    form = club.form("/roster", "Add")
    form.values["file"] = [sheet]
    preview = form.press("Add")
    for told in ("the column “Birthday”", "phone of Cleo was left out", "that she has, 555-0142"):
        assert told in words(preview.text)
    assert contact(club, "Ann")["address"] == ""
    form = club.form("/roster", "Add", preview)
    form.values["replace"] = [f"{club.ids['Ann']} phone 555-0142"] if ticks else []
    assert form.press("Add").status_code == 303
    assert contact(club, "Ann") == {"phone": phone, "email": "", "address": "1 Elm St, Ames"}
    assert [p["name"] for p in ok(club.post("/people-sheet", sheet))["players"]] == ["Ann", "Cleo"]


def test_two_thousand_players_fit_and_too_much_is_refused_clearly(laptop):
    def people(length):
        text = Random(1).randbytes
        return [
            NewPlayer(
                name=f"Player {n}",
                phone=f"312-555-{n:04}",
                email=f"{text(9).hex()}@example.com" if length == 30 else None,
                address=text(length).hex(),
                external_id=f"{n:036}",
            )
            for n in range(2000)
        ]

    for name in ("roomy", "full"):
        laptop.new_club(name, names=[])
    assert len(add_people(laptop.context("roomy"), people(30))) == 2000
    with pytest.raises(Impossible, match="no room for more contact details"):
        add_people(laptop.context("full"), people(100))
