import pytest
from msgspec.structs import replace

from bots.blunders import Chance, chances, could_shoot, may_have_reason
from bots.levels import choose
from hearts.levels import LEVELS, QUICK_LEVELS
from hearts.rules import PRESETS
from tests.bots.positions import position, seeded_views

SPLIT = "2C AC 5C 9C / KC 3H 4C 6C / 3C 4H JC 7C / "  # East and West have a heart each, and West leads
NORTH_SHOOTS = (
    "2C 3C 4C 5C / 6C AC 7C 8C / KC 9C TC JC / AD 2D 3D 4D / KD 5D 6D 7D / "
    "AS QS 2S 3S / AH 2H 3H 4H / KH 5H 6H 7H / QH 8H 9H TH / "
)
CASES = {
    "takes the queen": (position("2H 7H KH 9D 3D 4D 8D 3S 8S AS", SPLIT + "5S QS 9S"), "AS"),
    "keeps the queen": (position("2H 7H KH 9D 3D 4D 8D 3S QS KS", SPLIT + "5S AS"), "3S KS"),
    "queen for the bonus": (position("2H 7H KH 3D 4D AD 2S 3S 8S 9S", SPLIT + "JD QS", "omnibus"), "AD"),
    "allows a moon": (position("8D QD 4S 5S", NORTH_SHOOTS + "TD 9D JH"), "8D"),
    "leads a dead suit": (position("8C TC QC 2D 9D KD 7H KH 8S 9S", SPLIT), "8C TC QC"),
}


@pytest.mark.parametrize("kind", CASES)
def test_the_blunder_is_recognised(kind):
    view, blunders = CASES[kind]
    assert chances(view) == [Chance(kind, tuple(blunders.split()))]
    assert not may_have_reason(view, kind)


@pytest.mark.parametrize("totals", [None, (0, 0, 0, 0), (99, 99, 99, 0), (0, 99, 99, 99), (2, 98, 5, 9)])
@pytest.mark.parametrize("level", LEVELS)
def test_no_level_makes_it(level, totals):
    for view, blunders in CASES.values():
        assert choose(replace(view, totals=totals) if totals else view, level)[0] not in blunders.split()


def test_there_is_no_chance_without_a_choice():
    assert chances(position("2H 7H KH 9D 3D 4D 8D TD KS AS", SPLIT + "5S QS 9S")) == []
    assert chances(position("8C TC QC 9D KD AD KH AH 8S 9S", SPLIT)) == []


def test_a_moon_or_the_end_of_the_match_may_be_a_reason():
    early = position("2H 7H KH 9D 3D 4D 8D TD JD 3S 8S AS", "2C AC 5C 9C / 5S QS 9S")
    assert could_shoot(early) == {0, 1, 2, 3} and may_have_reason(early, "takes the queen")
    assert not could_shoot(replace(early, rules=PRESETS["queen-only"]))
    view, _ = CASES["takes the queen"]
    assert may_have_reason(replace(view, totals=(90, 10, 10, 10)), "takes the queen")
    assert not may_have_reason(replace(view, totals=(60, 10, 10, 10)), "takes the queen")


@pytest.mark.parametrize("preset", PRESETS)
def test_no_plain_blunder_in_wild_positions(preset):
    views = [replace(view, totals=(4, 31, 15, 28)) for view in seeded_views(100, PRESETS[preset])]
    plain = [(view, cards) for view in views for kind, cards in chances(view) if not may_have_reason(view, kind)]
    assert len(plain) >= 5
    assert not [(view, level) for view, cards in plain for level in QUICK_LEVELS if choose(view, level)[0] in cards]
