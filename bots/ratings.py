"""Each level's strength, fixed from whole matches in the arena. `python -m bots.arena.ladder` measures them again."""

import math
from collections.abc import Sequence
from pathlib import Path

import msgspec

from hearts.levels import LEVELS, Level

RESULTS_FILE = Path(__file__).with_name("ratings.json")
ANCHOR: Level = "casual"


class Pairing(msgspec.Struct, frozen=True):
    """Matches won when two seats of one level played two of another."""

    rules: str
    wins: dict[Level, int]


def fit(results: Sequence[Pairing]) -> dict[Level, float]:
    """The most likely Plackett-Luce log-strengths, with ANCHOR at 0, by Hunter's minorise-maximise iteration."""
    # Half a win more for each side keeps a level that never won, or never lost, finite.
    pairings = [{level: count + 0.5 for level, count in pairing.wins.items()} for pairing in results]
    odds = dict.fromkeys(LEVELS, 1.0)
    for _ in range(300):
        for level in LEVELS:
            own = [wins for wins in pairings if level in wins]
            exposure = sum(sum(wins.values()) / sum(odds[side] for side in wins) for wins in own)
            odds[level] = sum(wins[level] for wins in own) / exposure
    return {level: round(math.log(odds[level] / odds[ANCHOR]), 2) for level in LEVELS}


RESULTS = msgspec.json.decode(RESULTS_FILE.read_bytes(), type=list[Pairing])
# At a table, the four seats' chances to win the match are the softmax of their strengths.
STRENGTH = fit(RESULTS)
