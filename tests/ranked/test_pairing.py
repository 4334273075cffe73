from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from bots.ratings import STRENGTH
from hearts.levels import QUICK_LEVELS
from ranked.pairing import Waiting, bots_for, pair, reach
from ranked.ratings import POINTS


def line(*ratings, waited=0, **special):
    """Players 0, 1, 2... with these ratings. `p2={...}` changes one of them."""
    return [
        Waiting(player, rating / POINTS, waited)._replace(**special.get(f"p{player}", {}))
        for player, rating in enumerate(ratings)
    ]


def tables(queue):
    return sorted(sorted(one.player for one in table) for table in pair(queue, 4))


def test_like_plays_like():
    assert tables(line(0, 500, 10, 510, 20, 520, 30, 530, waited=60)) == [[0, 2, 4, 6], [1, 3, 5, 7]]


def test_the_search_widens_with_the_wait():
    assert tables(line(0, 0, 0, 400, waited=5)) == []
    assert tables(line(0, 0, 0, 400, waited=15)) == [[0, 1, 2, 3]]


def test_a_long_wait_does_not_drag_in_someone_far_off_who_has_just_come():
    assert tables(line(0, 0, 0, 400, waited=600, p3={"waited": 1})) == []


def test_the_longest_wait_is_served_first():
    assert tables(line(0, 1, 2, 3, 90, p4={"waited": 5})) == [[1, 2, 3, 4]]


def test_recent_opponents_are_kept_apart_at_first_and_are_the_last_choice_later():
    friends = {"p0": {"recent": [1], "waited": 61}}
    assert tables(line(0, 0, 0, 0, waited=10, **friends)) == []
    assert tables(line(0, 0, 0, 0, 300, waited=60, **friends)) == [[0, 2, 3, 4]]
    assert tables(line(0, 0, 0, 0, waited=60, **friends)) == [[0, 1, 2, 3]]


def test_a_block_holds_however_long_the_wait_and_with_bots_too():
    assert tables(line(0, 0, 0, 0, waited=3600, p3={"blocked": {1}})) == []
    assert tables(line(0, 0, p0={"agreed": 0}, p1={"agreed": 0, "blocked": {0}})) == [[0], [1]]


def test_only_those_who_agreed_get_bots_and_they_wait_a_moment_for_the_others():
    assert tables(line(0, p0={"agreed": 0})) == [[0]]
    assert tables(line(0, 900, p0={"agreed": 1})) == []
    assert tables(line(0, 900, p0={"agreed": 9})) == [[0]]
    assert tables(line(0, 900, p0={"agreed": 2}, p1={"agreed": 0})) == [[0, 1]]


def test_bots_are_near_the_peoples_level():
    for level in QUICK_LEVELS:
        assert bots_for([STRENGTH[level]], 4) == (level,) * 3
    assert bots_for([STRENGTH["master"] + 2] * 3, 4) == ("master",)
    assert set(bots_for([STRENGTH["casual"] * 0.4 + STRENGTH["strong"] * 0.6], 4)) == {"casual", "strong"}
    assert bots_for([0] * 4, 4) == ()


some_players = st.sets(st.integers(0, 15), max_size=3)
people = st.tuples(st.floats(-2, 4), st.floats(0, 90), some_players, some_players, st.none() | st.floats(0, 20))


@given(st.lists(people, max_size=16))
def test_any_queue_is_paired_within_the_rules(rows):
    found = pair([Waiting(player, *row) for player, row in enumerate(rows)], 4)
    seated = [one.player for table in found for one in table]
    assert len(seated) == len(set(seated))
    for table in found:
        all_agreed = all(one.agreed is not None for one in table)
        assert len(table) == 4 or (all_agreed and 0 < len(table) < 4)
        for one, other in combinations(table, 2):
            assert one.player not in other.blocked and other.player not in one.blocked
            assert all_agreed or abs(one.strength - other.strength) * POINTS <= reach(min(one.waited, other.waited))
