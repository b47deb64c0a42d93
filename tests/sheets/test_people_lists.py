"""Lists of people as they are pasted or exported, and the table in which each is checked."""

import pytest

from chalicelib.sheets.people_lists import Person, people_in_text
from tests.support.service import ok, words

PHONE = "312-555-0142"
LISTS = {
    "Smith, Mary": [Person("Mary Smith")],
    "Lee, Ann\n2. Van Dyke, Jo": [Person("Ann Lee"), Person("Jo Van Dyke")],
    "Smith, Mary; Hart, Pam": [Person("Mary Smith"), Person("Pam Hart")],
    "Mary Smith, Jr.": [Person("Mary Smith, Jr.")],
    "Ann, Bea, Cleo": [Person("Ann"), Person("Bea"), Person("Cleo")],
    "Ann Lee, Bea Ray": [Person("Ann Lee"), Person("Bea Ray")],
    "Ann <a@x.org>, Bea Ray <b@x.org>": [Person("Ann", email="a@x.org"), Person("Bea Ray", email="b@x.org")],
    "Guest 2": [Person("Guest 2")],
    "Van Dyke, Mary Jo": [Person("Mary Jo Van Dyke")],
    "Sue, Pat": [Person("Sue"), Person("Pat")],
    f"Mary Ann\tSmith\t{PHONE}": [Person("Mary Ann Smith", PHONE)],
    f"De La Cruz, Maria, {PHONE}": [Person("Maria De La Cruz", PHONE)],
    f"Ann Lee {PHONE} 12 Oak St": [Person("Ann Lee", PHONE, address="12 Oak St")],
    f"Ann Lee {PHONE} 312-555-0143": [Person("Ann Lee", PHONE)],
    "Ann Lee, 12 Oak St, IL 60302-1234": [Person("Ann Lee", address="12 Oak St, IL 60302-1234")],
    "Ann Lee 312\u2013555\u20130142": [Person("Ann Lee", PHONE)],
    f"Faye Orr - cell {PHONE}": [Person("Faye Orr", PHONE)],
    "Hope Ito, sub": [Person("Hope Ito", status="sub")],
    "Ann\nSubs:\nKit": [Person("Ann"), Person("Kit", status="sub")],
    "Zed Two, 2 tickets\nZed Three x3": [Person("Zed Two", quantity=2), Person("Zed Three", quantity=3)],
    "Order #,Order Date,First Name,Last Name,Quantity\n5001,1/2/26,Ida,Marsh,4": [
        Person("Ida Marsh", quantity=4)
    ],
    "Sign Up,Qty,Item,First Name,Last Name\nBunco Night,1,Seat,Ida,Marsh": [Person("Ida Marsh")],
    "Name,Sub?\nAnn,no\nKit,yes": [Person("Ann", status="member"), Person("Kit", status="sub")],
    "Name,Phone\nAnn,\nSubs,\nKit,": [Person("Ann"), Person("Kit", status="sub")],
    "Buyer Name,Attendee Name\nAnn,Bea\nAnn,Cleo": [Person("Bea"), Person("Cleo")],
    "Order ID,Purchaser,Qty\n5001,Ann,2\n5002,Bea,0\n,Total,2": [Person("Ann", quantity=2)],
    "What is your name?,Status\nAnn,Paid\nBea,Refunded": [Person("Ann")],
    f"Name,Phone,Subs,Phone\nAnn,,Bea,{PHONE}": [Person("Ann"), Person("Bea", PHONE, status="sub")],
    "Name,Sub?\nAnn,✓\nBea,-\nCleo,maybe": [
        Person("Ann", status="sub"),
        Person("Bea", status="member"),
        Person("Cleo"),
    ],
    "Ann Lee, Bea Cox\nSue Dunn, Dot Eck": [
        Person(name) for name in ("Ann Lee", "Bea Cox", "Sue Dunn", "Dot Eck")
    ],
    "Full Name\nAnn Lee\t2\nBea Cox, paid": [Person("Ann Lee", quantity=2), Person("Bea Cox")],
    "Kit Orr (sub for Ann)": [Person("Kit Orr", status="sub")],
    "Sue and Pat": [Person("Sue"), Person("Pat")],
    "Guest name,Ticket type\nAnn Lee,General": [Person("Ann Lee")],
    f"First Name,Middle Name,Last Name,E-mail 1 - Value,Phone 1 - Value\nMary,Jo,Pell,a@x.org,{PHONE}": [
        Person("Mary Jo Pell", PHONE, "a@x.org")
    ],
}


@pytest.mark.parametrize("text", LISTS)
def test_a_list_gives_the_people_that_it_means(text):
    assert people_in_text(text).found == LISTS[text]


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=["Ann", "Pat O'Dell"])
    club.evening("gala", "2026-04-18", fundraiser=True)
    return club


def roster(club):
    return {each["name"]: each["status"] for each in ok(club.get("/players"))["players"]}


@pytest.mark.parametrize(
    ("path", "button"),
    [("/roster", "Add"), ("/evenings/gala/door", "Add the tickets"), ("/new-evening", "Seat everyone")],
)
def test_only_a_single_plain_name_is_saved_unseen(club, path, button):
    shown = club.form(path, button).fill({"names": "Sue, Pat"}).press(button)
    assert len(roster(club)) == 2
    form = club.form(path, button, shown)
    assert (form["names"], form.values["person_name"]) == ("", ["Sue", "Pat"])
    assert form.fill({"person_name": ["Pat Sue", ""]}).press(button).status_code == 303
    assert roster(club).keys() == {"Ann", "Pat O'Dell", "Pat Sue"}


def test_a_name_that_is_there_twice_is_asked_about_and_a_member_can_become_a_sub(club):
    shown = club.form("/roster", "Add").fill({"names": "Linda\nLinda\nAnn, sub"}).press("Add")
    assert "On the roster as a member, and becomes a sub" in words(shown.text)
    asked = club.form("/roster", "Add", shown).press("Add")
    assert "Linda is there twice" in words(asked.text)
    club.form("/roster", "Add", asked).fill({"person_name": ["Linda K", "Linda M", "Ann"]}).press("Add")
    assert roster(club) == {"Ann": "sub", "Linda K": "member", "Linda M": "member", "Pat O'Dell": "member"}


def test_a_ticket_export_gives_each_buyer_her_tickets(club):
    path, export = "/evenings/gala/door", b"Order #,First Name,Last Name,Quantity\r\n5001,Ida,Van Kirk,2\r\n"
    shown = club.form(path, "Add the tickets").fill({"file": export}).press("Add the tickets")
    club.form(path, "Add the tickets", shown).press("Add the tickets")
    found = [
        [each["name"] for each in ok(club.get(f"{path}?q={typed}"))["found"]]
        for typed in ("vankirk", "odell")
    ]
    assert found == [["Ida Van Kirk", "Ida Van Kirk (2)"], ["Pat O'Dell"]]


def test_more_names_join_the_table_and_each_keeps_what_she_is(club):
    first = {"file": b"Name\nGail Ho\n", "names": "Hana Ito", "subs": "on"}
    shown = club.form("/roster", "Add").fill(first).press("Add")
    shown = club.form("/roster", "Add", shown).fill({"names": "Cleo Dunn"}).press("Add")
    assert len(roster(club)) == 2
    club.form("/roster", "Add", shown).press("Add")
    assert sorted(name for name, status in roster(club).items() if status == "sub") == [
        "Cleo Dunn",
        "Gail Ho",
        "Hana Ito",
    ]
