"""What one seat knows when it must choose: all that a bot, a hint or a review is given."""

from typing import Literal

import msgspec

from hearts.cards import Cards, in_order
from hearts.rules import Direction, Rules
from hearts.scoring import Scores
from hearts.tricks import Play


class SeatView(msgspec.Struct, frozen=True, kw_only=True):
    """As JSON, this is a request of the engines' line protocol."""

    ask: Literal["pass", "play"]
    seat: int
    rules: Rules = Rules()
    direction: Direction
    dealt: Cards
    passed: Cards = ()
    received: Cards = ()
    plays: tuple[Play, ...] = ()
    legal: Cards = ()
    # With totals a bot plays to win the match; without, for this hand's points.
    totals: Scores | msgspec.UnsetType = msgspec.UNSET

    @property
    def held(self) -> Cards:
        gone = {*self.passed, *(card for _, card in self.plays)}
        return in_order(card for card in self.dealt + self.received if card not in gone)
