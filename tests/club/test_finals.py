import random

from chalicelib.club.finals import Final, FinalScore, FinalTable, Seed, in_seeding_order


def seed(player, wins=0, buncos=0, points=0):
    return Seed(player=player, wins=wins, buncos=buncos, points=points)


def table(*scores):
    return FinalTable(players=list("abcd"), scores=[FinalScore(a=a, b=b) for a, b in scores])


def test_everyone_has_each_partner_once():
    teams = ["".join(team) for pair in FinalTable(players=list("abcd")).teams() for team in pair]
    assert sorted(teams) == ["ab", "ac", "ad", "bc", "bd", "cd"]


def test_seats_go_by_wins_then_buncos_then_points():
    seeds = [seed("d", 4, 1, 80), seed("c", 4, 1, 90), seed("b", 4, 2, 10), seed("a", 5)]
    assert [each.player for each in in_seeding_order(seeds, "x")] == list("abcd")


def test_the_draw_can_fall_to_anyone_and_ignores_the_order_of_entry():
    seeds = [seed(player) for player in "abcd"]
    assert {in_seeding_order(seeds, str(draw))[0].player for draw in range(40)} == set("abcd")
    assert in_seeding_order(seeds, "x") == in_seeding_order(seeds[::-1], "x")


def test_points_part_those_who_are_level_on_wins():
    played = table((5, 21), (10, 21), (15, 21))
    assert played.order() == list("bcda")
    assert played.is_decided(1)


def test_those_level_for_the_win_roll_off():
    played = table((5, 21), (5, 21), (5, 21))
    assert (played.level(1), played.is_decided(1)) == (list("bcd"), False)
    assert played.but(roll_off=["d"]).order() == list("dbca")


def test_any_final_that_is_played_out_places_everyone_once():
    dice = random.Random(1)
    for size in (4, 8) * 100:
        final = Final(draw="x", seeds=[seed(player) for player in "abcdefgh"[:size]])
        while open_stages := [stage for stage in final.stages() if not stage.is_decided]:
            assert final.places() is None
            number, played, places = open_stages[0]
            points = [dice.sample([21, dice.choice([5, 6])], 2) for _ in range(3)]
            played = played.but(scores=[FinalScore(a=a, b=b) for a, b in points])
            played = played.but(roll_off=dice.sample(played.level(places), played.places_to_roll_for(places)))
            played.check(places)
            final = final.but(tables=final.tables | {number: played})
        assert sorted(final.places()) == final.finalists
        assert final.places()[:4] == played.order()
        assert played.marks()[final.places()[0]] == max(played.marks().values())
