"""Who has a seat. Members are capital letters, and subs small ones."""

from dataclasses import replace
from random import Random

import pytest

from chalicelib.club.merges import Merges
from chalicelib.club.replies import Replies, SeatQueue, replying
from chalicelib.club.roster import Player, Roster
from chalicelib.core.errors import Conflict, Impossible


def night(members="ABCD", limit=4):
    players = {p: Player(name=p, sub=p.islower()) for p in members + "wxyz"}
    return SeatQueue(Replies(), Roster(players=players), Merges({}), limit)


def after(seats, script):
    """`A+` is in, `A-` out, `A-x` out with x as her sub, and `A?` takes it back."""
    for step in script.split():
        answer = {"+": "in", "-": "out", "?": None}[step[1]]
        seats = replace(seats, replies=replying(seats, step[0], answer, step[2:] or None))
    return seats


def shown(seats):
    return "|".join("".join(part) for part in (sorted(seats.seated), seats.holding, seats.waiting))


RULES = {
    "a silent member holds her seat": ("x+ A+", "A|BCD|x"),
    "the first waiter moves up": ("x+ y+ A-", "x|BCD|y"),
    "a repeat keeps her place": ("x+ y+ x+", "|ABCD|xy"),
    "out and in again goes to the back": ("x+ y+ x- x+", "|ABCD|yx"),
    "a named sub passes the queue": ("x+ y+ A-y", "y|BCD|x"),
    "a member who comes back waits": ("A- x+ y+ A+", "x|BCD|yA"),
    "a member who comes back takes an open seat": ("A- A+ x+", "A|BCD|x"),
    "a named sub who has said in keeps the seat": ("y+ A-x x+ A+", "x|BCD|yA"),
    "a naming that the sub has not answered is replaced": ("y+ A-x A+", "A|BCD|y"),
    "a member changes her sub": ("z+ A-x A-y", "y|BCD|z"),
    "a sub who is un-named unseats nobody": ("x+ y+ A-x B- A-z", "yz|CD|x"),
    "a named sub who says out frees the seat": ("A-x y+ x- x+", "y|BCD|x"),
    "a sub who said out can be named later": ("x- A-x", "x|BCD|"),
    "a seat that has gone cannot be given": ("A- x+ A-y", "x|BCD|y"),
    "a seated sub who is named holds one seat": ("A- x+ y+ B-x", "xy|CD|"),
    "taking back restores her seat": ("A- A? x+", "|ABCD|x"),
    "taking back unseats nobody": ("A- x+ A? A+", "x|BCD|A"),
}


@pytest.mark.parametrize("rule", RULES)
def test_seats(rule):
    script, expected = RULES[rule]
    assert shown(after(night(), script)) == expected


@pytest.mark.parametrize("script", ["A-x B-x", "A-B", "A-A", "A+x", "x-y"])
def test_a_sub_is_one_free_person_in_place_of_a_member(script):
    with pytest.raises((Conflict, Impossible)):
        after(night(), script)


def test_with_more_members_than_seats_the_first_to_ask_sit():
    assert shown(after(night("ABCDE"), "x+ E+ D+ C+ B+ D-y")) == "BCEy||x"


@pytest.mark.parametrize(
    ("members", "host", "script", "expected"),
    [
        ("ABCDE", "A", "E+ D+ C+ B+", "CDE|A|B"),
        ("ABCDE", "A", "E+ D+ C+ B+ A+", "ACDE||B"),
        ("ABCDE", "A", "A- E+ D+ C+ B+", "BCDE||"),
        ("ABCD", "x", "y+ A+ x+", "Ax|BCD|y"),
        ("ABCD", "x", "y+ A-", "|BCDx|y"),
    ],
)
def test_the_hostess_always_has_a_seat(members, host, script, expected):
    assert shown(after(replace(night(members), host=host), script)) == expected


def test_seats_follow_the_limit_and_confirmed_members_stay_first():
    seats = after(night(), "x+ A+ B+ C+")
    assert shown(replace(seats, limit=5)) == "ABCx|D|"
    assert shown(replace(seats, limit=2)) == "AB||Cx"


def test_without_a_limit_the_members_tables_are_filled():
    assert night("ABCDE", None).open == 3


def test_seats_follow_the_roster():
    seats = after(night(), "x+ y+ A+")
    assert shown(replace(seats, roster=seats.roster.changing("A", retired=True))) == "x|BCD|y"
    assert shown(replace(seats, roster=night("ABCDE").roster)) == "A||xy"
    assert shown(replace(seats, merges=Merges({"y": "x"}))) == "A|BCD|x"
    assert shown(replace(after(seats, "x-"), merges=Merges({"x": "A"}))) == "y|BCD|"


@pytest.mark.parametrize("seed", range(8))
def test_any_history_keeps_the_rules(seed):
    dice = Random(seed)
    seats = night("ABCDEF"[: dice.randint(2, 6)], dice.randint(2, 7))
    for _ in range(600):
        seats = dice.choice([disturbed, *[checked_reply] * 9])(seats, dice)
        everyone = seats.seated + seats.silent + seats.waiting + seats.out
        assert len(everyone) == len(set(everyone))
        assert set(seats.members) <= set(everyone)
        assert all(seats.plays(p) and p not in seats.merges for p in everyone)
        assert len(seats.seated + seats.holding) + seats.open == seats.count
        assert seats.open >= 0
        assert not (seats.open > len(set(seats.silent) - set(seats.holding)) and seats.waiting)


def disturbed(seats, dice):
    one, other = dice.sample(list(seats.roster.players), 2)
    status = dice.choice(["member", "sub", "retired"])
    return dice.choice(
        [
            replace(seats, limit=dice.randint(1, 8)),
            replace(seats, roster=seats.roster.editing(one, status=status)),
            replace(seats, merges=Merges(dice.choice([{}, {one: other}]))),
            replace(seats, replies=seats.replies.erasing([one])),
        ]
    )


def checked_reply(before, dice):
    person, sub = map(before.merges.person, dice.sample(list(before.roster.players), 2))
    step = person + dice.choice(["+", "+", "-", "?", f"-{sub}"])
    try:
        seats = after(before, step)
    except (Conflict, Impossible):
        assert step[1:] not in ("-", "?")
        return before
    assert after(seats, step).replies == seats.replies
    involved = {person, sub, before.sub_of(person)}
    had_seats = set(before.seated + before.holding) - involved
    assert had_seats <= set(seats.seated + seats.holding), step
    waited = [p for p in before.waiting if p not in involved]
    assert [p for p in seats.claims if p in waited] == waited, step
    return seats
