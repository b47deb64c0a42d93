from hypothesis import given
from hypothesis import strategies as st

from chalicelib.game.seating import chair_of, settled, table_with_room, with_missed


@given(st.lists(st.sampled_from("abcdefghijklmn"), max_size=60))
def test_no_coming_or_going_changes_anybodys_table(moves):
    tables, told = [], {}
    for guest in moves:
        present = [each for each in told if each != guest] if guest in told else [*told, guest]
        tables = settled(tables, present, {})
        now = {each: chair_of(tables, each).table for each in present}
        assert all(now[each] == told[each] for each in now.keys() & told.keys())
        told = now


def test_saved_seats_give_way_in_a_full_room():
    tables = [["a", "b", "c", "d"]] * 99 + [["e", "ghost", "ghost", "ghost"]]
    assert table_with_room(tables, 1, {"e": 3}) == 100


def test_a_guest_who_came_as_the_round_began_has_the_table_that_she_was_told():
    stored = [list("abcd")]
    told = [*stored, ["e", "ghost", "ghost", "ghost"]]
    assert with_missed(stored, told, list("abcd")) == told
