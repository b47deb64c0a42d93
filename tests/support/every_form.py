"""Every form of the pages, and how to fill it in."""

from typing import NamedTuple

import pytest

from tests.support.forms import form_with
from tests.support.service import NAMES, OPERATOR, ok, table_path


class Case(NamedTuple):
    """`{Ann}` stands for her id, in the path and in the edits."""

    path: str  # within the club, except for the operator's
    button: str
    edits: dict = {}
    then: str = ""  # the button on the next page, if that is the one that acts
    first: tuple = ()  # calls to the API that make the form appear
    member: str = ""  # who sends it with her own link, in place of the organiser


OPERATORS = ("/start", "/site")
E = "/evenings/march"
SEASON = {"name": "Spring", "start": "2026-03-01", "end": "2026-05-31"}
SHEET = "date,player,wins,losses,buncos\n2026-02-14,Ann,4,2,1\n2026-02-14,Bea,2,4,0"
ROUND = E + "/games/1/rounds/2"
BEGUN = (("POST", ROUND + "/start", None),)
TIMED = (("PATCH", E, {"rules": {"timed_rounds": True}}),)
RUNNING = (("PUT", ROUND + "/timer", {"seconds": 240}),)
DELETED = (("PUT", "/evenings/april", {"date": "2026-04-04"}), ("DELETE", "/evenings/april", None))
PLANNED = (("PUT", "/evenings/next", {"date": "2099-01-13", "seats": 12}),)
FINAL = (("PUT", E + "/final", {}),)
GALA = (
    ("PUT", "/evenings/gala", {"date": "2026-04-18", "fundraiser": True, "rules": {"buy_in_cents": 2500}}),
    ("POST", "/evenings/gala/door", {"name": "Mary Smith"}),
)
BUY_IN = (("PATCH", E, {"rules": {"buy_in_cents": 500}}),)
DUES = (("PUT", "/dues/2026", {"cents": 2000}),)
DICE = (
    ("PUT", "/ledger-entries/dice", {"kind": "spending", "cents": 899, "text": "Dice", "date": "2026-03-01"}),
)
FORMS = [
    Case(E, "Everyone has paid", first=BUY_IN),
    Case(E, "Mark paid", first=BUY_IN),
    Case("/books", "Yes, everyone had paid", first=BUY_IN),
    Case("/books", "Save the count", {"in_the_box": "1,250.00"}),
    Case("/books", "Write it in", {"kind": "income", "amount": "12.50", "text": "Raffle"}),
    Case("/books/2026", "Save the dues", {"dues": "20"}),
    Case("/books/2026", "Save the dues", {"dues": "25"}, first=DUES),
    Case("/books", "Paid", first=DUES),
    Case("/books/2026", "Remove", first=DICE),
    Case("/books", "Show it to members"),
    Case("/start", "Create the club", {"name": "Oak Lane"}),
    Case("/site", "Save the contact", {"contact": "Ann, 555-0100"}),
    Case("/site", "Make a “Start your club” link"),
    Case("/links", "Make a link", {"label": "Chat"}),
    Case("/access", "Add a co-organiser", {"label": "Bea"}),
    Case("/access", "I have mailed or printed it"),
    Case("/setup/people", "Next", {"names": "Mia"}),
    Case("/setup/money", "Next", {"buy_in": "5"}),
    Case("/how-we-play", "Save the note", {"note": "Bring a dish."}),
    Case("/links", "Make the group chat’s link"),
    Case("/links", "Make her link", {"player": "{Ann}"}),
    Case("/access", "Hand the club on", {"successor": "Bea"}),
    Case(E, "Make the hostess’s link"),
    Case("", "In", first=PLANNED, member="Bea"),
    Case("/nights/next", "Out", first=PLANNED, member="Bea"),
    Case("/nights/next", "I’ll host", first=PLANNED, member="Bea"),
    Case("/new-fundraiser", "Make the fundraiser", {"cause": "The library", "ticket": "25"}),
    Case("/evenings/gala/door?q=Mary+Smith", "Add her, paid", first=GALA),
    Case("/evenings/gala/door?q=Cleo", "Paid, seat her", first=GALA),
    Case("/evenings/gala/door", "Add the tickets", {"names": "Mia\nNan"}, first=GALA, then="Add the tickets"),
    Case("/roster", "Make a member", first=GALA),
    Case("/roster", "Add", {"names": "Mia"}),
    Case("/players/{Ann}/edit", "Save", {"name": "Annie"}),
    Case("/players/{Ann}/edit", "Save", {"phone": "555-0142"}),
    Case("/players/{Kit}/edit", "Merge", {"into": "{Joy}"}),
    Case("/players/{Kit}/erase", "Erase the name", {"sure": True}),
    Case("/players/{Kit}/leave", "Retire Kit", first=PLANNED),
    Case("/players/{Kit}/edit", "Delete the player"),
    Case("/players/{Kit}/edit", "Forget", first=(("PATCH", "/players/{Kit}", {"name": "Kat"}),)),
    Case("/roster?retired={Kit}", "Bring her back", first=(("PATCH", "/players/{Kit}", {"retired": True}),)),
    Case("/settings", "Save the settings", {"bunco_points": "25"}),
    Case("/seasons", "Save the season", {"name": "Fall", "start": "2026-09-01", "end": "2026-11-30"}),
    Case("/seasons?edit=spring", "Save the season", {"end": "2026-06-30"}),
    Case("/import", "Preview", {"pasted": SHEET}, then="Import"),
    Case("/import", "Yes, undo it", first=(("POST", "/imports", SHEET.encode()),)),
    Case("/new-schedule", "Show the dates", {"weekday": "TU", "which": "second"}, then="Save these nights"),
    Case("/nights", "Add the night", {"date": "2090-04-11"}),
    Case("/evenings/next", "Cancel this night", first=PLANNED),
    Case("/evenings/next", "Seat everyone", first=PLANNED),
    Case("/evenings/next", "Save", {"place": "The hall"}, first=PLANNED),
    Case("/new-evening", "Seat everyone", {"date": "2026-04-11", "names": "Mia\nNan"}, then="Seat everyone"),
    Case("/evenings/next", "She is in", {"replying": "{Ann}"}, first=PLANNED),
    Case("/evenings/next", "She is out", {"replying": "{Ann}"}, first=PLANNED),
    Case("/evenings/next", "Add the members’ link to it", first=PLANNED),
    Case(E, "Make a scorer link"),
    Case(E, "Save who is here", {"names": "Mia"}),
    Case(E, "Save", {"host": "{Bea}"}),
    Case(E, "She is here", {"walk_in": "Mia"}),
    Case(E, "She is leaving", {"leaving": "{Bea}", "when": "now"}),
    Case(E + "?moved={Bea}&undo=leave&round=1-2&when=before", "Undo"),
    Case(E, "Begin the round"),
    Case(E, "Start the timer", first=TIMED),
    Case(E, "Restart", {"length": "3"}, first=RUNNING),
    Case(E, "Stop", first=RUNNING),
    Case(E, "Get a code for the TV"),
    Case(E, "This is the last game"),
    Case(E, "Swap them", {"player": "{Ann}", "other": "{Bea}"}),
    Case(E, "Reseat the round", first=(*BEGUN, ("PUT", E + "/attendance/{Eve}", {"here": True}))),
    Case(E, "Give up on it", {"table": "1"}, first=BEGUN),
    Case(E, "Wait for table 1 again", first=(("PUT", ROUND + "/tables/1/given-up", None),)),
    Case("/evenings/april", "Yes, delete it", first=DELETED[:1]),
    Case("/nights", "Bring it back", first=DELETED),
    Case("/nights?deleted=april", "Undo", first=DELETED),
    Case(E + "/prizes", "Finish the night", {"traveller": "{Ann}"}),
    Case(E + "/final", "Seat the top 4"),
    Case(E + "/final", "Save the final table", {"a-1-1": "21", "b-1-1": "9"}, first=FINAL),
    Case(E + "/final", "Save the winner", {"first": "{Bea}"}, first=FINAL),
    Case(E + "/final", "Undo the final", first=FINAL),
    Case(E + "/final", "Bring it back", first=(*FINAL, ("DELETE", E + "/final", None))),
    Case(E + "/prizes", "Save the prizes", {"buy_in": "5", "own_name": "First bunco"}),
    Case(
        E + "/prizes", "Draw the winner", first=(("PATCH", E, {"rules": {"prizes": [{"category": "draw"}]}}),)
    ),
    Case(E + "/cards", "Save, and add a row for her", {"walk_in": "Mia"}),
    Case(E + "/cards", "Let everyone hand in her own", first=(("PATCH", E, {"games": 3}),)),
    Case(
        E + "/my-card",
        "Hand it in",
        {"wins": "9", "buncos": "1"},
        first=(("PATCH", E, {"games": 3, "collect_cards": True}),),
        member="Bea",
    ),
    Case(E + "/cards", "Save the cards", {"wins-{Dot}": "3", "losses-{Dot}": "3"}),
    Case(table_path(), "Save the result", {"b_points": "12"}),
    Case(table_path(), "Remove this result"),
]
# Nothing is left to compare after these. They are in test_repeats.py.
ENDING_THE_CLUB = ["/data"]
# This stores nothing. It is in test_members.py.
COOKIE_ONLY = ["/name"]
every_form = pytest.mark.parametrize("case", FORMS, ids=lambda case: f"{case.path} {case.button}")


def club_for_forms(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    club.record()
    ok(club.put("/seasons/spring", SEASON), 201)
    return club


def full_path(path):
    return path if path in OPERATORS else "/clubs/maple" + path


def drawn(club, case):
    """Draws and fills the form. Returns what presses its button."""

    def with_ids(value):
        return value.format(**club.ids) if isinstance(value, str) else value

    def call(method, **more):
        return club.service.call(method, full_path(with_ids(case.path)), key=key, **more)

    def post(data):
        return call("POST", data=data)

    key = OPERATOR if case.path in OPERATORS else club.key
    if case.member:
        key = ok(club.post("/keys", {"kind": "member", "player": club.ids[case.member]}), 201)["key"]
    for method, path, body in case.first:
        assert (
            club.call(method, with_ids(path), body, etag="*" if method == "DELETE" else None).status_code
            < 300
        )
    club.service.settle()
    form = form_with(case.button, call("GET").text, post)
    form.fill({with_ids(name): with_ids(value) for name, value in case.edits.items()})
    if case.then:
        answer = form.press(case.button)
        form = form_with(case.then, (club.follow(answer) if answer.location else answer).text, post)
    return lambda: form.press(case.then or case.button)
