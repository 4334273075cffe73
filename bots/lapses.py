"""What a weaker player fails to notice, as changes to the network's input."""

from bots.features import INPUTS, Floats, count_suits
from hearts.cards import INDEX
from hearts.view import SeatView


def forget_cards(inputs: Floats, view: SeatView, ranks: str) -> None:
    """Cards of these ranks seem still to be out once a later trick is over, unless they score."""
    old = view.plays[: max(len(view.plays) // 4 - 1, 0) * 4]
    if forgotten := [INDEX[card] for _, card in old if card[0] in ranks and not view.rules.points(card)]:
        for block in ("played", "when", "was_led", "thrown"):
            inputs[INPUTS[block]].reshape(-1, 52)[:, forgotten] = 0
        count_suits(inputs)


def forget_voids(inputs: Floats) -> None:
    """Nobody seems to have failed to follow suit."""
    inputs[INPUTS["void"]] = inputs[INPUTS["thrown"]] = 0


def overlook_moon(inputs: Floats) -> None:
    """Everyone seems to have taken a point, so no moon is worth trying or stopping."""
    inputs[INPUTS["has_points"]] = 1
    inputs[INPUTS["has_all_points"]] = 0
