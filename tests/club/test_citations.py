from chalicelib.club.awards import citation


def test_two_evenings_are_both_and_more_are_all():
    assert citation("perfect_attendance", 2) == "Came to both nights"
    assert citation("perfect_attendance", 3) == "Came to all 3 nights"
