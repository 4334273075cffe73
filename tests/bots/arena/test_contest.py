import math

import pytest

from bots.arena.contest import Contest, play_rounds
from bots.arena.report import estimate, points_ahead, wins_ahead
from bots.network import PLAYER
from hearts.notation import parse_record
from hearts.rules import Rules


def play(contest, count, jobs=1):
    return list(play_rounds(contest, count, jobs))


@pytest.mark.parametrize("seating", ["2v2", "1v3"])
def test_duplicate_deals_cancel_all_luck_between_equals(seating):
    assert points_ahead(play(Contest("beginner", "beginner", seating=seating), 6)) == pytest.approx((0, 0))


def test_the_shipped_weights_as_a_file_are_master():
    assert points_ahead(play(Contest(str(PLAYER), "master"), 3)) == (0, 0)


def test_results_depend_on_the_seed_and_not_on_the_cores():
    def records(seed, jobs):
        return [one.records for one in play(Contest("casual", "random", seed=seed, keep_records=True), 4, jobs)]

    assert records("one", jobs=1) == records("one", jobs=2) != records("two", jobs=1)


def test_deals_go_through_the_passing_cycle():
    rounds = play(Contest("beginner", "random", keep_records=True), 4)
    directions = [parse_record(one.records["ABAB"]).hands[0].direction for one in rounds]
    assert directions == ["left", "right", "across", "hold"]


@pytest.mark.parametrize("rules", [Rules(target=50), Rules(hands=1)])
def test_each_match_hands_out_one_win(rules):
    rounds = play(Contest("beginner", "random", rules, matches=True, seating="1v3"), 8)
    assert [one.a.wins + 3 * one.b.wins for one in rounds] == pytest.approx([1] * 8)
    assert wins_ahead(rounds).mean > 0


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (30, 2.045), (1000, 1.962)])
def test_the_interval_is_students(count, t):
    assert estimate([4, 6] * (count // 2)) == pytest.approx((5, t / math.sqrt(count - 1)), rel=0.005)


def test_one_round_proves_nothing():
    assert estimate([3]) == (3, math.inf)
