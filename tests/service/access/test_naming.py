import pytest

from tests.support.service import ok, refused, table_path

CAME = ["Ann Lee", "Bea Cho", "Cleo Diaz", "Dot Ek"]
AWAY = "Eve Quigley"
ROUND = "/evenings/march/games/1/rounds/1"


def evening_with_scorer(laptop, **settings):
    club = laptop.new_club(names=[*CAME, AWAY], **settings)
    club.evening(came=CAME)
    return club, ok(club.post("/evenings/march/keys"), 201)["key"]


def test_a_closed_evening_refuses_before_it_judges_but_answers_a_retry(laptop):
    club, scorer = evening_with_scorer(laptop)
    club.record(CAME)
    ok(club.call("PATCH", "/evenings/march", {"closed": True}))
    four_seats = club.result([AWAY] * 4)
    refused(club.put(table_path(), four_seats, key=scorer), 403, "finished")
    refused(club.put(ROUND, {"tables": [four_seats]}, key=scorer), 403, "finished")
    ok(club.put(table_path(), club.result(CAME), key=scorer))
    ok(club.put(ROUND, {"tables": [club.result(CAME)]}, key=scorer))
    refused(club.put(table_path(), four_seats), 422, AWAY)


@pytest.mark.parametrize("settings", [{}, {"public": True, "initials_in_public": True}])
def test_a_refusal_gives_a_scorer_the_full_names_only_of_those_who_came(laptop, settings):
    club, scorer = evening_with_scorer(laptop, **settings)
    refused(club.put(table_path(), club.result([AWAY] * 4), key=scorer), 422, "Eve Q. cannot")
    refused(club.put(table_path(), club.result(["Ann Lee"] * 4), key=scorer), 422, "Ann Lee cannot")
    refused(club.put(table_path(), club.result(CAME, buncos={AWAY: 1}), key=scorer), 422, "Eve Q.")
    twice = {"tables": [club.result([AWAY, *CAME[1:]]), club.result([AWAY, "ghost", "Ann Lee", "ghost"])]}
    answer = club.put(ROUND, twice, key=scorer)
    assert "Eve Q." in answer.text
    assert "Quigley" not in answer.text


def test_a_scorer_cannot_undo_initials_by_giving_someone_a_result(laptop):
    club, scorer = evening_with_scorer(laptop, public=True, initials_in_public=True)
    card = {"wins": 3, "losses": 2, "buncos": 0}
    answers = [
        club.put(table_path(), club.result([AWAY, *CAME[1:]]), key=scorer),
        club.put(f"/evenings/march/cards/{club.ids[AWAY]}", card, key=scorer),
        *(
            club.get(f"/evenings/march/{part}", key=scorer)
            for part in ("live", "cards", "exports/results.csv")
        ),
        *(club.page(f"/evenings/march/{part}", key=scorer) for part in ("cards", "grid", "score", "board")),
    ]
    assert all(answer.status_code < 300 for answer in answers)
    seen = " ".join(answer.text for answer in answers)
    assert "Bea Cho" in seen
    assert "Eve Q." in seen
    assert "Quigley" not in seen
