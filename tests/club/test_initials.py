import pytest

from chalicelib.club.initials import with_initial


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann", "Ann"),
        ("Ann Lee", "Ann L."),
        ("ANN LEE", "ANN L."),
        ("Ann L.", "Ann L."),
        ("Lee, Ann", "Ann L."),
        ("Garcia Lopez,Maria Luisa", "Maria G."),
        ("Smith Jr., Mary", "Mary S."),
        ("LEE Ann", "L. A."),
        ("J.Nguyen", "J. N."),
        ("JNguyen", "J. N."),
        ("AnnLee", "Ann L."),
        ("ann_lee", "ann L."),
        ("ann.lee@leefamily.example", "ann L."),
        ("Mary Smith (sub)", "Mary S."),
        ("Mary Smith - sub", "Mary S."),
        ("Mary (Smith)", "Mary"),
        ("Mary Smith [Jones", "Mary S."),
        ("(Mary) Smith", "Mary S."),
        ("Mary Smith Jr.", "Mary S."),
        ("Mary Smith, Jr.", "Mary S."),
        ("Mrs. Garcia Lopez", "Mrs L."),
        ("Mary-Jane Smith-Jones", "Mary-Jane S."),
        ("Smith-Jones", "S. J."),
        ("Fran O'Malley", "Fran O."),
        ("Pam Hart 555-0142", "Pam H."),
        ("Inés Álvarez", "Inés Á."),
        ("Анна Иванова", "Анна И."),
        ("अनीता शर्मा", "अनीता श."),
        ("王小明", "…明"),
        ("小明 王", "…明"),
        ("山田 花子", "…子"),
        ("김민지", "…지"),
        ("王 Mary", "Mary"),
        ("🎲", "Player"),
        ("(", "Player"),
    ],
)
def test_no_surname_shows_however_the_name_is_written(name, shown):
    assert with_initial(name) == shown
