"""Who plays whom: one round over a ladder's waiting players, with no database and with time as an argument."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations_with_replacement, islice
from statistics import fmean
from typing import NamedTuple

from bots.ratings import STRENGTH
from hearts.levels import QUICK_LEVELS, Level
from ranked.ratings import POINTS

FIRST_REACH = 100  # rating points either way
WIDENING = 25  # more points for each second waited
OFFER_BOTS_AFTER = 20  # seconds; recent opponents are kept apart for as long
HOLD_FOR_OTHERS = 8  # seconds that a table with bots waits for the others in the queue to agree to it
_NEIGHBOURS = 24  # how many of the nearest ratings are looked at


class Waiting(NamedTuple):
    player: int
    strength: float
    waited: float
    recent: Collection[int] = ()
    blocked: Collection[int] = ()
    agreed: float | None = None  # seconds since they agreed to bots


def reach(waited: float) -> float:
    return FIRST_REACH + WIDENING * waited


def pair(queue: Sequence[Waiting], seats: int) -> list[list[Waiting]]:
    """Full tables, the longest wait first; then tables of those left who agreed to bots, which may be short."""
    tables = list(_gather(queue, _well_matched, seats, least=seats))
    seated = {one.player for table in tables for one in table}
    left = [one for one in queue if one.player not in seated]
    undecided = [one for one in left if one.agreed is None]
    for table in _gather([one for one in left if one.agreed is not None], _on_terms, seats, least=1):
        held = len(table) < seats and max(one.agreed or 0 for one in table) < HOLD_FOR_OTHERS
        if not (held and any(all(_on_terms(one, other) for one in table) for other in undecided)):
            tables.append(table)
    return tables


def bots_for(strengths: Sequence[float], seats: int) -> tuple[Level, ...]:
    """Bots for the empty seats, from the two levels nearest to these people, mixed to be about as strong as they."""
    target = fmean(strengths)
    nearest = sorted(QUICK_LEVELS, key=lambda level: abs(STRENGTH[level] - target))[:2]

    def gap(levels: tuple[Level, ...]) -> float:
        return abs(math.log(fmean(math.exp(STRENGTH[level]) for level in levels)) - target) if levels else 0

    return min(combinations_with_replacement(nearest, seats - len(strengths)), key=gap)


def _on_terms(one: Waiting, other: Waiting) -> bool:
    return other.player not in one.blocked and one.player not in other.blocked


def _met_lately(one: Waiting, other: Waiting) -> bool:
    return other.player in one.recent or one.player in other.recent


def _well_matched(one: Waiting, other: Waiting) -> bool:
    waited = min(one.waited, other.waited)
    if abs(one.strength - other.strength) * POINTS > reach(waited) or not _on_terms(one, other):
        return False
    return waited >= OFFER_BOTS_AFTER or not _met_lately(one, other)


def _gather(
    queue: Sequence[Waiting], suits: Callable[[Waiting, Waiting], bool], seats: int, least: int
) -> Iterator[list[Waiting]]:
    line = _Line(queue)
    for first in sorted(queue, key=lambda one: -one.waited):
        if first.player not in line.below:
            continue
        table = [first]
        repeats: list[Waiting] = []  # recent opponents, who are the last choice
        for other in islice(line.nearest(first), _NEIGHBOURS):
            if all(suits(one, other) for one in table):
                (repeats if any(_met_lately(one, other) for one in table) else table).append(other)
                if len(table) == seats:
                    break
        for other in repeats:
            if len(table) < seats and all(suits(one, other) for one in table):
                table.append(other)
        if len(table) >= least:
            for one in table:
                line.remove(one)
            yield table


class _Line:
    """Those not yet seated, linked in order of strength."""

    def __init__(self, queue: Sequence[Waiting]) -> None:
        line = sorted(queue, key=lambda one: one.strength)
        players = [one.player for one in line]
        self.below: dict[int, Waiting | None] = dict(zip(players, [None, *line], strict=False))
        self.above: dict[int, Waiting | None] = dict(zip(players, [*line[1:], None], strict=False))

    def nearest(self, to: Waiting) -> Iterator[Waiting]:
        below, above = self.below[to.player], self.above[to.player]
        while below or above:
            if below and (not above or to.strength - below.strength <= above.strength - to.strength):
                yield below
                below = self.below[below.player]
            elif above:
                yield above
                above = self.above[above.player]

    def remove(self, one: Waiting) -> None:
        below, above = self.below.pop(one.player), self.above.pop(one.player)
        if below:
            self.above[below.player] = above
        if above:
            self.below[above.player] = below
