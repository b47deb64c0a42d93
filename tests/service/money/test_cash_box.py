"""The books hold only what changed hands, so that the kitty is what the cash box holds."""

from unittest.mock import Mock

import pytest

from chalicelib.core.errors import Impossible
from chalicelib.gateway.forms import Form
from tests.support.changes import patch
from tests.support.forms import form_with
from tests.support.service import NAMES, OPERATOR, csv_rows, ok, refused, words

E, GALA = "/evenings/march", "/evenings/gala"
PRIZES = [{"category": "most_wins", "cents": 1500}]


@pytest.fixture
def club(laptop):
    """Four have paid nothing yet, and Ann has won."""
    laptop.set_day("2026-03-14")
    club = laptop.new_club(names=NAMES[:5], rules={"buy_in_cents": 500, "prizes": PRIZES})
    club.evening(came=NAMES[:4])
    for name, wins in zip(NAMES, (9, 7, 5, 3), strict=False):
        club.card(name, wins, 12 - wins)
    return club


@pytest.fixture
def gala(club):
    rules = {
        "buy_in_cents": 2000,
        "cause": "the library",
        "prizes": [{"category": "door_prize"}, {"category": "draw"}],
    }
    club.evening("gala", "2026-04-18", fundraiser=True, rules=rules)

    def sell(*names, paid=True):
        sold = ok(club.post(GALA + "/tickets", {"names": names, "paid": paid}))["tickets"]
        club.ids |= {each["name"]: each["id"] for each in sold}

    return sell


def books(club, period="2026"):
    return ok(club.get(f"/ledger/{period}"))


def kitty(club):
    return books(club, "2199")["kitty_cents"]


def owing(club):
    return [(each["name"], each["cents"]) for each in books(club)["owing"]]


def press(club, path, button, answer=None, **typed):
    return club.form(path, button, answer).fill(typed).press(button)


def test_an_import_moves_no_money_and_its_undo_leaves_what_was_paid(club):
    sheet = b"Date,Player,Wins,Losses,Buncos\n2025-02-14,Ann,9,3,1\n2025-02-14,Bea,3,9,0\n"
    imported = club.post("/imports", sheet).json
    assert (books(club, "2025")["entries"], books(club, "2025")["debts"]) == ([], [])
    raffle = {"kind": "income", "cents": 700, "text": "Raffle", "evening": "2025-02-14"}
    ok(club.put("/ledger-entries/raffle", raffle), 201)
    ok(club.call("DELETE", f"/imports/{imported['id']}"))
    assert kitty(club) == 700


@pytest.mark.parametrize("way", ["close", "edit", "page"])
def test_an_ordinary_night_needs_no_bookkeeping(club, way):
    if way == "page":
        assert "Everyone paid $5" in words(club.page(E + "/prizes").text)
        press(club, E + "/prizes", "Finish the night")
    else:
        ok(club.post(E + "/close") if way == "close" else club.call("PATCH", E, {"closed": True}))
    assert (kitty(club), owing(club)) == (500, [])


def test_whoever_is_excepted_owes_and_pays_in_parts_with_an_undo(club, laptop):
    press(club, E + "/prizes", "Finish the night", unpaid=club.ids["Bea"])
    laptop.set_day("2027-01-09")
    assert (kitty(club), books(club, "2027")["debts"][0]["people"][0]["name"]) == (0, "Bea")
    press(club, "/books", "Save this part", part="2")
    assert owing(club) == [("Bea", 300)]
    paid = club.follow(press(club, "/books", "Paid"))
    assert "Bea has paid Buy-in, March 14, 2026" in words(paid.text)
    assert [line["date"] for line in books(club, "2027")["entries"]] == ["2027-01-09"] * 2
    press(club, "/books", "Undo")
    press(club, "/books", "Let the rest go")
    assert (kitty(club), owing(club)) == (200, [])


def test_marks_that_someone_made_are_the_truth_at_closing(club):
    ok(club.put(f"{E}/paid/{club.ids['Ann']}", {"paid": True}))
    ok(club.post(E + "/close"))
    assert owing(club) == [("Bea", 500), ("Cleo", 500), ("Dot", 500)]


def test_undoing_a_merge_gives_a_closed_night_its_head_back(club):
    merge = f"/players/{club.ids['Eve']}/merge"
    patch(club, E, players=list(map(club.ids.get, NAMES[:5])))
    ok(club.post(merge, {"into": club.ids["Ann"]}))
    ok(club.post(E + "/close"))
    assert books(club)["owing"] == []
    ok(club.call("DELETE", merge))
    assert [(each["name"], each["cents"]) for each in books(club)["owing"]] == [("Eve", 500)]


def test_the_first_visit_asks_for_the_box_and_a_later_count_is_a_line(club):
    press(club, "/books", "Save the count", in_the_box="$1,250.00")
    ok(club.post(E + "/close"))
    press(club, "/books", "Save the count", in_the_box="1252")
    lines = [(each["text"], each["kitty_cents"]) for each in books(club)["entries"]]
    assert (lines[0], lines[-1]) == (
        ("Starting balance", 125000),
        ("Counted the box: less than expected", 125200),
    )
    ok(
        club.put(
            "/ledger-entries/dice", {"kind": "spending", "cents": 300, "text": "Dice", "date": "2026-03-01"}
        ),
        201,
    )
    assert kitty(club) == 125200


def test_a_fundraiser_announces_only_what_it_has(club, gala, laptop):
    gala("Mia", "Nan", "Opal")
    patch(club, GALA, rules={"buy_in_cents": 2500})
    gala("Pat")
    gala("Quin", "Rae", paid=False)
    assert [(each["date"], each["text"]) for each in books(club)["entries"]] == [
        ("2026-03-14", "Tickets for April 18, 2026")
    ]
    laptop.set_day("2026-04-18")
    for name in ("Nan", "Quin"):
        ok(club.post(GALA + "/door", {"player": club.ids[name]}))
    ok(club.call("DELETE", f"{GALA}/tickets/{club.ids['Mia']}"))
    patch(club, GALA, door_prize=club.ids["Nan"])
    sheet = ok(club.get(GALA + "/prizes"))
    assert (sheet["pot_cents"], sheet["raised_cents"], sheet["prizes"][0]["winners"][0]["cents"]) == (
        8500,
        8500,
        0,
    )
    press(club, f"{GALA}/door?told={club.ids['Mia']}", "We gave her money back")
    press(club, "/books", "Write it in", kind="income", amount="40", text="Raffle", evening="gala")
    press(club, "/books", "Write it in", kind="spending", amount="15", text="Hall", evening="gala")
    ok(club.post(GALA + "/close"))
    assert "$90 raised for the library" in words(club.page(GALA + "/board").text)
    assert {("the library", -9000), ("Quin", 2500)} <= set(owing(club))
    press(club, "/books", "Write it in", kind="to_cause", amount="90", text="Cheque", evening="gala")
    assert (kitty(club), "library" in club.get("/ledger/2026").text) == (0, False)


def test_a_fundraiser_is_not_offered_the_clubs_rules(club, gala):
    assert "Use the new ones here" not in club.page(GALA).text


def test_a_typed_pot_reaches_the_books(club):
    patch(club, E, pot_cents=3000)
    ok(club.post(E + "/close"))
    assert kitty(club) == ok(club.get(E + "/prizes"))["kept_cents"] == 1500


def test_dues_follow_their_season_and_paying_twice_is_noticed(club):
    ann, season = club.ids["Ann"], {"name": "Fall", "start": "2027-09-01", "end": "2027-12-31"}
    ok(club.put("/seasons/fall", season), 201)
    ok(club.put("/dues/fall", {"cents": 2000, "players": [ann]}))
    ok(club.post(E + "/close"))
    ok(
        club.put(
            "/seasons/fall", season | {"name": "Spring", "start": "2027-01-01", "end": "2027-05-31"}, etag="*"
        )
    )
    assert [debt["text"] for debt in books(club, "2027-02")["debts"]] == ["Dues for Spring"]
    assert "Dues for Spring March 14, 2026. Ann" in words(club.follow(press(club, "/books", "Paid")).text)
    ok(
        club.put("/ledger-entries/again", {"kind": "dues", "cents": 2000, "player": ann, "period": "fall"}),
        201,
    )
    assert "Ann is owed $20 Dues for Spring: paid too much" in words(club.page("/books").text)
    press(club, "/books", "Paid")
    assert (kitty(club), owing(club)) == (2500, [])


@pytest.mark.parametrize(("answer", "left", "sign"), [("same", 500, "¥"), ("new", 0, "$")])
def test_another_currency_is_a_new_sign_or_a_new_kitty(club, answer, left, sign):
    ok(club.post(E + "/close"))
    asked = press(club, "/settings", "Save the settings", currency="¥")
    assert ok(club.get(""))["currency"] == "$"
    press(club, "/settings", "Save the settings", asked, kitty=answer)
    ledger = books(club)
    assert (ledger["kitty_cents"], ledger["balance_cents"], ok(club.get(E + "/prizes"))["currency"]) == (
        left,
        left,
        sign,
    )


def test_a_draw_is_among_those_in_the_room_and_can_be_made_again(club, gala):
    gala("Mia", "Nan", "Opal", "Pat")
    for name in ("Mia", "Nan", "Opal"):
        ok(club.post(GALA + "/door", {"player": club.ids[name]}))
    ok(club.call("DELETE", f"{GALA}/door/{club.ids['Opal']}"))
    first = ok(club.post(GALA + "/draws", {"prize": "draw"}))
    assert [each["name"] for each in first["among"]] == ["Mia", "Nan"]
    press(club, GALA + "/prizes", f"Draw again without {first['winner']['name']}")
    again = ok(club.post(GALA + "/draws", {"prize": "draw", "not_here": first["winner"]["id"]}))
    assert (again["not_here"], again["among"]) == ([first["winner"]], [again["winner"]])


def test_a_name_keeps_its_place_when_it_is_marked(club):
    ok(club.put(f"{E}/paid/{club.ids['Ann']}", {"paid": True}))
    assert "Ann Undo paid $5 Bea Mark paid Cleo" in words(club.page(E).text)


def test_marking_all_past_buy_ins_asks_and_can_be_undone(club, laptop):
    ok(club.post(E + "/close", {"unpaid": [club.ids[name] for name in NAMES[:4]]}))
    laptop.set_day("2026-04-01")
    assert "This writes in 4 buy-ins, $20 in all" in words(club.page("/books").text)
    marked = club.follow(press(club, "/books", "Yes, everyone had paid"))
    assert kitty(club) == 500
    press(club, "/books", "Undo", marked)
    assert (kitty(club), len(books(club)["entries"])) == (-1500, 1)


def test_exact_prizes_are_paid_as_set_and_shares_in_whole_bills(club):
    prizes = [{"category": "most_wins", "cents": 4800}, {"category": "most_losses"}]
    patch(club, E, pot_cents=5578, rules={"round_to_cents": 500, "prizes": prizes})
    assert [each["winners"][0]["cents"] for each in ok(club.get(E + "/prizes"))["prizes"]] == [4800, 500]


def test_a_club_that_is_made_on_the_page_pays_in_whole_dollars(laptop):
    def post(data):
        return laptop.call("POST", "/start", key=OPERATOR, data=data)

    form = form_with("Create the club", laptop.call("GET", "/start", key=OPERATOR).text, post)
    form.fill({"name": "Oak"}).press("Create the club")
    assert laptop.context("oak").club.settings.rules.round_to_cents == 100


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("1,250.00", 125000),
        ("1.250,00 €", 125000),
        ("1 250", 125000),
        ("1,250", 125000),
        ("$ 12,5", 1250),
        (".5", 50),
        ("5 dollars", 500),
        ("1.250", None),
        ("1,250,00", None),
        ("-5", None),
        ("$", None),
        ("12.345", None),
        ("50%", None),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, cents):
    if cents is None:
        with pytest.raises(Impossible, match="is not an amount"):
            Form({"amount": [typed]}).cents("amount")
    else:
        assert Form({"amount": [typed]}).cents("amount") == cents


def test_a_share_may_have_its_sign_and_semicolons_bring_decimal_commas(club):
    press(club, E + "/prizes", "Save the prizes", amount_most_wins="100%", buy_in="12.05")
    assert ok(club.get(E))["rules"]["prizes"][0]["percent"] == 100
    ok(club.post(E + "/close"))
    assert csv_rows(club.get("/ledger/2026/books.csv?separator=semicolon").data, ";")[0]["In"] == "12,05"


def test_a_final_moves_no_money_of_a_closed_evening(club):
    ok(club.put(E + "/final", {}), 201)
    ok(club.put(E + "/final/places", {"places": [club.ids["Dot"]]}))
    ok(club.post(E + "/close"))
    refused(club.call("DELETE", E + "/final", etag="*"), 409, "prize money of Ann and Dot")


def test_the_lowest_score_is_not_won_by_going_home(club):
    club.evening("april", "2026-03-13", rules={"prizes": [{"category": "low_score"}]})
    for name, rounds, points in (("Ann", 12, 190), ("Bea", 12, 140), ("Cleo", 4, 50)):
        club.card(name, 2, rounds - 2, evening="april", points=points)
    (prize,) = ok(club.get("/evenings/april/prizes"))["prizes"]
    assert (prize["value"], prize["winners"][0]["name"]) == (140, "Bea")


def test_a_result_that_slips_in_as_the_evening_closes_reaches_the_books(club, laptop):
    card = f"{E}/cards/{club.ids['Dot']}"
    laptop.just_before_the_next_write(lambda: ok(club.post(E + "/close")))
    ok(club.put(card, {"wins": 11, "losses": 1, "buncos": 0}, etag="*"))
    laptop.settle()
    assert owing(club) == [("Ann", 1500), ("Dot", -1500)]


def test_the_books_take_as_many_calls_at_ten_years_as_at_one(club, laptop, monkeypatch):
    def play(years):
        for day in (f"{year}-{month:02}-10" for year in years for month in (1, 5, 9)):
            club.evening(day, day, NAMES[:4])
            club.card("Ann", 9, 3, evening=day)
            ok(club.post(f"/evenings/{day}/close", {"unpaid": [club.ids["Bea"]]}))
        laptop.settle()

    def calls():
        spy = Mock(wraps=laptop.backend.store)
        with monkeypatch.context() as patched:
            patched.setattr(laptop.runtime, "store", lambda: spy)
            books(club, "2025"), club.page("/books")
        return len(spy.method_calls)

    play([2025])
    at_one = calls()
    play(range(2016, 2025))
    assert calls() == at_one > 0


def test_what_was_let_go_is_never_paid_back(club):
    ok(club.post(E + "/close", {"unpaid": [club.ids["Bea"]]}))
    press(club, "/books", "Let the rest go", part="2")
    assert (kitty(club), owing(club)) == (200, [])
    ok(club.call("DELETE", E, etag="*"))
    assert ("Bea", -200) in owing(club)


def test_a_donation_makes_no_prize_larger(club, gala):
    patch(club, GALA, rules={"hold_back_percent": 50, "prizes": [{"category": "door_prize", "percent": 100}]})
    gala("Mia", "Nan")
    patch(club, GALA, door_prize=club.ids["Mia"])
    ok(
        club.put(
            "/ledger-entries/gift", {"kind": "income", "cents": 100000, "text": "Gift", "evening": "gala"}
        ),
        201,
    )
    sheet = ok(club.get(GALA + "/prizes"))
    assert (sheet["prizes"][0]["winners"][0]["cents"], sheet["raised_cents"]) == (2000, 102000)


def test_a_pot_that_is_typed_before_its_cards_counts_once(club):
    club.evening("old", "2026-02-14", pot_cents=1000, closed=True)
    club.card("Ann", 9, 3, evening="old")
    club.card("Bea", 3, 9, evening="old")
    assert books(club)["in_cents"] == 1000


def test_late_payers_count_after_a_count_and_a_slip_of_the_finger_does_not(club, laptop):
    ok(club.post(E + "/close", {"unpaid": [club.ids["Bea"]]}))
    laptop.set_day("2026-03-20")
    press(club, "/books", "Save the count", in_the_box="95")
    for paid in (False, True):
        ok(club.put(f"{E}/paid/{club.ids['Ann']}", {"paid": paid}))
    press(club, E, "Everyone has paid")
    assert kitty(club) == 10000


def test_too_much_for_the_cause_is_noticed(club, gala):
    gala("Mia")
    ok(club.post(GALA + "/close"))
    press(club, "/books", "Write it in", kind="to_cause", amount="200", text="Cheque", evening="gala")
    assert "the library got $180 more than was raised" in words(club.page("/books").text)
