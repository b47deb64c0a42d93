"""One person, many spellings, on the pages."""

import pytest

from tests.support.service import ok, refused, words

E = "/evenings/march"


@pytest.fixture
def club(laptop):
    club = laptop.new_club(subs_on_boards=False)
    club.evening(came=["Ann", "Bea", "Cleo", "Dot"])
    return club


def player(club, name):
    return f"/players/{club.ids[name]}"


def names(club):
    return {each["name"] for each in ok(club.get("/players"))["players"]}


def paste(club, text):
    answer = club.form("/roster", "Add").fill({"names": text}).press("Add")
    return answer.location.removeprefix("/clubs/maple")


def test_erasing_a_merged_spelling_leaves_the_person(club):
    ok(club.post(player(club, "Lou") + "/merge", {"into": club.ids["Ann"]}))
    club.form(player(club, "Lou") + "/erase", "Erase the name").fill({"sure": True}).press("Erase the name")
    assert {"Ann", "Lou"} & names(club) == {"Ann"}
    asked = club.form(player(club, "Ann") + "/erase", "Erase the name").press("Erase the name")
    assert "Erasing Ann cannot be undone" in words(asked.text)


def test_a_sub_who_retires_leaves_the_boards_as_they_were(club):
    ok(club.call("PATCH", player(club, "Ann"), {"status": "sub"}))
    club.record()
    before = club.standings("2026")
    club.form(player(club, "Ann") + "/edit", "Save").fill({"status": "retired"}).press("Save")
    assert club.standings("2026") == before
    assert {"status": "retired", "sub": True, "retired": True}.items() <= ok(
        club.get(player(club, "Ann"))
    ).items()
    assert ok(club.call("PATCH", player(club, "Ann"), {"retired": False}))["status"] == "sub"
    refused(club.call("PATCH", player(club, "Ann"), {"status": "member", "sub": True}), 422)


def test_undoing_a_merge_asks_whose_the_later_scores_are(club):
    ok(club.post(player(club, "Lou") + "/merge", {"into": club.ids["Ann"]}))
    club.card("Ann", 5, 1)
    club.evening("late", "2026-03-28")
    club.record("Lou Bea Cleo Dot", evening="late")
    form = club.form(player(club, "Lou") + "/edit", "Undo the merge")
    assert "Say whose they are" in words(form.press("Undo the merge").text)
    assert (
        form.fill({"whose-march": "hers", "whose-late": "theirs"}).press("Undo the merge").status_code == 303
    )
    assert (club.totals()["Lou"], club.totals()["Ann"]) == (5, 1)


def test_a_program_says_whose_a_later_card_is(club):
    ok(club.post(player(club, "Lou") + "/merge", {"into": club.ids["Ann"]}))
    club.card("Ann", 5, 1)
    assert [each["evening"] for each in ok(club.get(player(club, "Lou") + "/since-merge"))["evenings"]] == [
        "march"
    ]
    ok(club.call("DELETE", player(club, "Lou") + "/merge?hers=march"))
    assert club.totals() == {"Lou": 5}


def test_a_pasted_retired_member_can_be_brought_back(club):
    ok(club.call("PATCH", player(club, "Kit"), {"status": "retired"}))
    club.form(paste(club, "Kit"), "Bring her back").press("Bring her back")
    assert ok(club.get(player(club, "Kit")))["status"] == "member"


@pytest.mark.parametrize(
    ("path", "button", "typed"),
    [
        (E, "Save who is here", {"names": "ann"}),
        (E, "She is here", {"walk_in": "Ann"}),
        (E + "/cards", "Save, and add a row for her", {"walk_in": "Ann"}),
    ],
)
def test_a_walk_in_with_a_present_players_name_is_asked_about(club, path, button, typed):
    answer = club.form(path, button).fill(typed).press(button)
    assert (answer.status_code, "Is this someone else?" in words(answer.text)) == (409, True)


def test_a_former_name_is_for_organisers_and_is_forgotten_or_erased(club):
    for name in ("Ann Marsh", "Ann Thorne"):
        ok(club.call("PATCH", player(club, "Ann"), {"name": name}))
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]
    assert (
        "Marsh" not in club.get("/players", key=viewer).text + club.page(player(club, "Ann"), key=viewer).text
    )
    club.form(player(club, "Ann") + "/edit", "Forget").press("Forget")
    assert ok(club.get(player(club, "Ann") + "/spellings")) == {"spellings": ["Ann"]}
    ok(club.post(player(club, "Ann") + "/erase"))
    assert "Ann" not in club.service.context().roster.model_dump_json()


def test_a_new_person_may_bear_a_former_name(club):
    ok(club.call("PATCH", player(club, "Ann"), {"name": "Ann Thorne"}))
    assert "Ann Thorne has also been called Ann" in club.page(paste(club, "Ann")).text
    assert club.service.context().roster.spellings()["Ann"] == "Ann"


def test_a_merged_spelling_cannot_retire_and_her_pages_are_under_club(club):
    ok(club.post(player(club, "Lou") + "/merge", {"into": club.ids["Ann"]}))
    assert club.page(player(club, "Lou") + "/leave").location.endswith("/erase")
    assert 'aria-current="page">Club<' in club.page(player(club, "Lou") + "/erase").text


def test_retiring_someone_who_was_merged_meanwhile_says_so(club):
    form = club.form(player(club, "Lou") + "/leave", "Retire Lou")
    ok(club.post(player(club, "Lou") + "/merge", {"into": club.ids["Kit"]}))
    answer = form.press("Retire Lou")
    assert (answer.status_code, "this spelling is Kit" in words(answer.text)) == (409, True)
