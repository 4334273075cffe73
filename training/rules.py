"""House rules as tensors, and the mix of them that training meets."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor

from bots.features import BONUS_CARDS, FIRST_TRICKS, PENALTIES
from hearts.cards import DECK
from hearts.refusal import Refusal
from hearts.rules import PASS_OFFSETS, Rules
from hearts.tricks import Play, hearts_broken
from training.device import DEVICE

# The options that the networks have inputs for, and the share of matches that each value gets.
SHARES: Mapping[str, Mapping[Any, float]] = {
    "bonus_card": {None: 0.55, "JD": 0.37, "TD": 0.08},
    "penalties": {"standard": 0.9, "black_maria": 0.07, "queen_only": 0.03},
    "first_trick": {"barred": 0.86, "allowed": 0.09, "free": 0.05},
    "queen_breaks_hearts": {False: 0.8, True: 0.2},
    "moon": {"add": 0.88, "subtract": 0.12},
    "target": {100: 0.5, 75: 0.25, 61: 0.125, 50: 0.125},
}


class TableRules(NamedTuple):
    """The rules at each of many tables, one row a table."""

    penalty: Tensor  # by card
    is_bonus: Tensor  # by card
    breaks_hearts: Tensor  # by card
    pass_offsets: Tensor  # by hands played, modulo 4
    bonus_card: Tensor  # an index into BONUS_CARDS
    penalties: Tensor  # an index into PENALTIES
    first_trick: Tensor  # an index into FIRST_TRICKS
    queen_breaks_hearts: Tensor
    moon_subtracts: Tensor
    target: Tensor
    for_match: Tensor  # the seats are told the totals, and play to win the match rather than for this hand's points

    @classmethod
    def of(cls, tables: Sequence[tuple[Rules, bool]]) -> Self:
        """From each table's rules and whether it plays for the match."""
        rows = [_row(rules, for_match) for rules, for_match in tables]
        return cls(**{name: torch.tensor([row[name] for row in rows], device=DEVICE) for name in cls._fields})

    def at(self, rows: Tensor) -> "TableRules":
        return TableRules(*(column[rows] for column in self))


class Mix:
    """Rules to draw from: every option by its share, or `only` those. A share of tables plays for the match."""

    def __init__(self, for_match: float, only: Rules | None = None) -> None:
        shares = {only: 1.0} if only else _shares_of_rules()
        goals = {True: for_match, False: 1 - for_match}
        self.variants = TableRules.of(list(product(shares, goals)))
        weights = torch.tensor([one * other for one, other in product(shares.values(), goals.values())], device=DEVICE)
        self._bounds = weights.cumsum(0)[:-1]

    def draw(self, count: int) -> Tensor:
        """Rows of `variants`."""
        return torch.searchsorted(self._bounds, torch.rand(count, device=DEVICE), right=True)


def _shares_of_rules() -> dict[Rules, float]:
    every = (dict(zip(SHARES, values, strict=True)) for values in product(*SHARES.values()))
    return {Rules(**options): math.prod(SHARES[name][value] for name, value in options.items()) for options in every}


def _row(rules: Rules, for_match: bool) -> dict[str, object]:
    if rules.moon == "best" or rules.hands is not None:
        raise Refusal("rules", "The networks have no input for moon=best or hands, so training can't use them.")
    return {
        "penalty": [float(rules.penalty_cards.get(card, 0)) for card in DECK],
        "is_bonus": [card == rules.bonus_card for card in DECK],
        "breaks_hearts": [hearts_broken([Play(0, card)], rules) for card in DECK],
        "pass_offsets": [PASS_OFFSETS[rules.direction(hand)] for hand in range(1, 5)],
        "bonus_card": BONUS_CARDS.index(rules.bonus_card),
        "penalties": PENALTIES.index(rules.penalties),
        "first_trick": FIRST_TRICKS.index(rules.first_trick),
        "queen_breaks_hearts": rules.queen_breaks_hearts,
        "moon_subtracts": rules.moon == "subtract",
        "target": rules.target,
        "for_match": for_match,
    }
