import msgspec
import pytest
from msgspec.structs import replace

from bots.briefing import briefed
from tests.bots.positions import position, to_pass


def told_totals(view):
    return briefed(view).totals is not msgspec.UNSET


@pytest.mark.parametrize(
    ("rules", "totals", "told"),
    [
        ("standard", (0, 0, 0, 0), True),
        ("standard", (70, 40, 55, 90), True),
        ("omnibus", (-10, 12, 4, 10), True),
        ("target=25", (0, 0, 0, 0), True),
        ("passing=no, moon=best", (10, 20, 30, 44), True),
        ("hands=4", (10, 20, 30, 44), False),
        ("target=150", (10, 20, 30, 44), False),
        ("target=150", (60, 70, 80, 94), True),
        ("standard", (99, 3, 8, 20), False),  # it can't win
        ("standard", (0, 99, 99, 99), False),  # it can't lose
    ],
)
def test_the_totals_are_told_only_where_they_help(rules, totals, told):
    assert told_totals(replace(to_pass("2C 5C 9C 3D 7D JD 4H 9H KH 2S 6S TS QS", rules), totals=totals)) == told


def test_a_match_lost_in_mid_hand_is_finished_for_points():
    # East has the queen and leads; West has a heart, so there is no moon, and 12 points are left.
    view = position("2D 9D KD 7H KH 8S 9S TS JS AS", "2C 5C 9C AC / KC 4C 6C 3H / 3C 7C JC QS")
    assert view.seat == 1
    assert not told_totals(replace(view, totals=(85, 90, 80, 85)))
    assert told_totals(replace(view, totals=(92, 82, 99, 92)))  # those 12 could still sink the leaders
    assert told_totals(replace(view, totals=(75, 80, 70, 75)))  # there may be another hand
