"""What a review says. These structs are also its JSON form.

Points are always the others' average score less one's own: taking a heart that would have gone to another player
costs 1⅓.
"""

from typing import Literal, TypeAlias

import msgspec

from hearts.cards import Card, Cards
from hearts.levels import Level
from hearts.messages import Message
from hearts.table.events import Chooser

Mark: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

MARKS: dict[Mark, float] = {"blunder": 4, "mistake": 2, "inaccuracy": 1}
CHOSEN: frozenset[Chooser] = frozenset({"person", "bot", "record"})


class Decision(msgspec.Struct, frozen=True):
    """A pass or a card, seen from its seat at that moment."""

    hand: int  # counted from 1
    played: int  # cards played before it in the hand; 0 for a pass
    seat: int
    ask: Literal["pass", "play"]
    by: Chooser
    cards: Cards  # those passed, or the one played
    best: Cards  # the engine's choice
    costs: dict[Card, float]  # of each legal card, cheapest first; in a pass, of making it one of those passed
    beliefs: dict[Card, tuple[int, ...]]  # for each unseen card, the percent chance of each seat from North
    judged: bool  # false when the card was forced, or the player did not choose it
    cost: float = 0  # points lost; 0 when not judged, or when right for the match
    mark: Mark | None = None
    for_match: bool = False  # it gives up points in this hand, but is right for the match score
    reason: str = ""  # in one reader's words, so empty inside a `JudgedHand`

    @property
    def position(self) -> int | None:
        """As replays count it: None for the pass."""
        return None if self.ask == "pass" else self.played


class SeatSummary(msgspec.Struct, frozen=True):
    """One seat's judged decisions in a hand or a match."""

    decisions: int
    agreed: int  # with the engine's choice
    inaccuracies: int
    mistakes: int
    blunders: int
    points_lost: float
    points_lost_a_hand: float
    luck: float  # the points that the engine expected from the cards as dealt; more is better


class HandReview(msgspec.Struct, frozen=True):
    hand: int
    decisions: tuple[Decision, ...]  # the passes from North, then every card in the order played
    seats: tuple[SeatSummary, ...]


class JudgedHand(msgspec.Struct, frozen=True):
    """A hand's review with no names and no wording, so that one copy serves every reader. This is what is cached."""

    review: HandReview
    reasons: dict[int, Message]  # by place in `review.decisions`


class Moment(msgspec.Struct, frozen=True):
    """Where a decision is: `hands[n].decisions[index]`, for the `n` whose number is `hand`."""

    hand: int
    index: int


class SitterReview(msgspec.Struct, frozen=True):
    """The play of one person or bot in one seat, which they may have held for only a part of the match."""

    seat: int
    name: str
    player: int | None
    level: Level | None
    hands: int  # in which they chose a pass or a card
    play: SeatSummary
    costliest: tuple[Moment, ...]  # three at most


class MatchReview(msgspec.Struct, frozen=True):
    hands: tuple[HandReview, ...]
    seats: tuple[SeatSummary, ...]  # whoever sat there
    win_chances: tuple[tuple[float, ...], ...]  # of each seat, before the first hand and after each finished one
    costliest: tuple[tuple[Moment, ...], ...]  # for each seat, its three costliest marked decisions at most
    sitters: tuple[SitterReview, ...]  # by seat, then in the order in which they came


def mark_for(cost: float) -> Mark | None:
    """The gravest mark that a cost in points has earned, if any."""
    return next((mark for mark, least in MARKS.items() if cost >= least), None)
