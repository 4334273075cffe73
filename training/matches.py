"""Running totals at thousands of tables."""

import torch
from torch import Tensor

from bots.batch.hands import Hands
from bots.batch.rules import TableRules
from bots.features import CYCLE_LENGTH, DECK_SIZE, SEAT_COUNT, TRICK_COUNT
from training.device import ARRAYS, DEVICE
from training.rules import Mix

# With the bonus card or a subtracted moon, totals can stay under the target for ever.
MOST_HANDS = 60


def shuffle(tables: int, generator: torch.Generator | None = None) -> Tensor:
    """Fresh deals: for each table, the seat that holds each card."""
    return torch.rand(tables, DECK_SIZE, device=DEVICE, generator=generator).argsort(1) // TRICK_COUNT


def next_hands(rules: TableRules, owners: Tensor, totals: Tensor, hands_played: Tensor) -> Hands:
    """The next hand of each table's match, which passes as the cycle says."""
    pass_offset = rules.pass_offsets.gather(1, hands_played[:, None] % CYCLE_LENGTH).squeeze(1)
    return Hands(ARRAYS, rules, owners, totals, pass_offset)


def leaders(totals: Tensor) -> Tensor:
    return totals == totals.amin(1, keepdim=True)


def decided(totals: Tensor, rules: TableRules) -> Tensor:
    reached: Tensor = totals.amax(1) >= rules.target
    return reached & (leaders(totals).sum(1) == 1)


class Matches:
    """A finished match gives way to a new one under freshly drawn rules. State changes in place, for `Replayed`."""

    def __init__(self, mix: Mix, tables: int) -> None:
        self.mix = mix
        self.variant = mix.draw(tables)
        self.totals = torch.zeros(tables, SEAT_COUNT, device=DEVICE)
        # Staggered, so that every round has all four pass directions.
        self.hands_played = torch.arange(tables, device=DEVICE) % CYCLE_LENGTH

    @property
    def state(self) -> list[Tensor]:
        return [self.variant, self.totals, self.hands_played]

    def deal(self) -> Hands:
        return next_hands(self.mix.variants.at(self.variant), shuffle(len(self.totals)), self.totals, self.hands_played)

    def advance(self, totals: Tensor, over: Tensor) -> None:
        over = over | (self.hands_played >= MOST_HANDS)
        self.totals.copy_(totals * ~over[:, None])
        self.hands_played.copy_((self.hands_played + 1) * ~over)
        self.variant.copy_(torch.where(over, self.mix.draw(len(over)), self.variant))
