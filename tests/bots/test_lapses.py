from bots.features import INPUTS, observe
from bots.lapses import forget_cards, forget_voids, overlook_moon
from hearts.cards import DECK
from tests.bots.positions import position

VIEW = position("9D AD 2H 7H KH 3S 4S 8S TS QS", "2C AC 5C 9C / KC 3H 4C 6C / 3D KD 2D 4D / 5D")


def test_small_cards_of_old_tricks_seem_to_be_out_again():
    inputs = observe(VIEW)
    forget_cards(inputs, VIEW, "2345")
    revived = inputs[INPUTS["unseen"]] - observe(VIEW)[INPUTS["unseen"]]
    # The heart scored, and the diamonds fell too lately to forget.
    assert [DECK[index] for index in revived.nonzero()[0]] == ["2C", "4C", "5C"]


def test_voids_and_moons_go_unnoticed():
    inputs = observe(VIEW)
    assert inputs[INPUTS["void"]].any() and inputs[INPUTS["has_all_points"]].any()
    forget_voids(inputs)
    overlook_moon(inputs)
    assert not inputs[INPUTS["void"]].any() and not inputs[INPUTS["has_all_points"]].any()
