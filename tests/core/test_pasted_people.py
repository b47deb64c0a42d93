import pytest

from chalicelib.core.pasted_people import PastedPerson, pasted_people


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Smith, Mary", ["Mary Smith"]),
        ("Lee, Ann\n2. Van Dyke, Jo", ["Ann Lee", "Jo Van Dyke"]),
        ("Smith, Mary; Hart, Pam", ["Mary Smith", "Pam Hart"]),
        ("Mary Smith, Jr.", ["Mary Smith, Jr."]),
        ("Ann, Bea, Cleo", ["Ann", "Bea", "Cleo"]),
        ("Ann Lee, Bea Ray", ["Ann Lee", "Bea Ray"]),
        ("Ann Lee <a@example.com>, Bea Ray <b@example.com>", ["Ann Lee", "Bea Ray"]),
        ("Hart, Pam, (503) 555-0142\nJo\tRay\tjo@example.com\nKit - 555 0143", ["Pam Hart", "Jo Ray", "Kit"]),
        ("Guest 2", ["Guest 2"]),
    ],
)
def test_a_line_gives_the_people_that_it_means(text, names):
    assert [person.name for person in pasted_people(text)] == names


def test_a_phone_an_email_and_the_rest_are_kept_apart():
    assert pasted_people("Pam Hart, 555-0142, pam@example.com, 12 Elm St") == [
        PastedPerson("Pam Hart", "555-0142", "pam@example.com", "12 Elm St")
    ]


@pytest.mark.parametrize(("text", "asked"), [("Ann, Bea", "one person or two"), ("555-0142", "no name")])
def test_a_line_that_is_unclear_is_not_guessed_at(text, asked):
    with pytest.raises(ValueError, match=asked):
        pasted_people(text)


def test_a_spreadsheets_headings_are_nobody():
    assert [her.name for her in pasted_people("Name\tEmail\nJo Park\tjo@example.com")] == ["Jo Park"]


@pytest.mark.parametrize("text", ["Mary\tSmith\nJo\tPark", "Name\tPaid\nJo Park\tyes"])
def test_a_spreadsheets_columns_are_not_taken_for_people(text):
    with pytest.raises(ValueError, match="several columns"):
        pasted_people(text)
