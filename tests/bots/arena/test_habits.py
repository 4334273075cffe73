import pytest

from bots.arena.habits import habitual, instinctive
from tests.bots.positions import position

FIRST = "2C AC 5C 9C / "


@pytest.mark.parametrize(
    ("held", "trick", "rules", "instinct", "habit"),
    [
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS JS AS", "9D", "standard", "3D", "8D"),  # ducking low, or high
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS JS AS", "9D 2D 4D", "standard", "3D", "KD"),  # a harmless trick
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS JS AS", "9D 2D 4H", "standard", "3D", "8D"),
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS JS AS", "JD 2D 4H", "omnibus", "3D", "KD"),  # the jack is worth a heart
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS JS AS", "KC", "standard", "KH", "AS"),  # the ace draws the queen
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS QS AS", "KC", "standard", "QS", "QS"),
        ("3D 8D KD 2H 7H KH 3S 4S 8S TS QS AS", "KS", "standard", "QS", "QS"),
        ("5D 8D KD 2H 7H KH 3S 4S 8S TS QS AS", "", "standard", "3S", "5D"),  # low spades guard the queen
    ],
)
def test_instinct_and_habit(held, trick, rules, instinct, habit):
    view = position(held, FIRST + trick, rules)
    assert (instinctive(view, view.legal), habitual(view, view.legal)) == (instinct, habit)
