"""Running totals at thousands of tables."""

import torch
from torch import Tensor

from training.device import DEVICE
from training.hands import Hands, shuffle
from training.rules import Mix, TableRules

# With the bonus card or a subtracted moon, totals can stay under the target for ever.
MOST_HANDS = 60


def leaders(totals: Tensor) -> Tensor:
    return totals == totals.amin(1, keepdim=True)


def decided(totals: Tensor, rules: TableRules) -> Tensor:
    return (totals.amax(1) >= rules.target) & (leaders(totals).sum(1) == 1)


class Matches:
    """A finished match gives way to a new one under freshly drawn rules. State changes in place, for `Replayed`."""

    def __init__(self, mix: Mix, tables: int) -> None:
        self.mix = mix
        self.variant = mix.draw(tables)
        self.totals = torch.zeros(tables, 4, device=DEVICE)
        # Staggered, so that every round has all four pass directions.
        self.hands_played = torch.arange(tables, device=DEVICE) % 4

    @property
    def state(self) -> list[Tensor]:
        return [self.variant, self.totals, self.hands_played]

    def deal(self) -> Hands:
        return Hands(self.mix.variants.at(self.variant), shuffle(len(self.totals)), self.totals, self.hands_played)

    def advance(self, totals: Tensor, over: Tensor) -> None:
        over = over | (self.hands_played >= MOST_HANDS)
        self.totals.copy_(totals * ~over[:, None])
        self.hands_played.copy_((self.hands_played + 1) * ~over)
        self.variant.copy_(torch.where(over, self.mix.draw(len(over)), self.variant))
