"""Each level's strength, fixed from whole matches in the arena. `python -m bots.arena.ladder` measures them again."""

import math
from collections.abc import Sequence
from pathlib import Path

import msgspec

RESULTS_FILE = Path(__file__).with_name("ratings.json")
# Players' stored ratings are on the scale that this level and strength fix, so a new fit must keep both.
ANCHOR, ANCHOR_STRENGTH = "master", 2.8
_EXTRA_WINS = 0.05  # for each seat, so that a player who never won, or never lost, has a finite strength


class Pairing(msgspec.Struct, frozen=True):
    """Whole matches between two players, each a level or a style of the league, that filled a table between them."""

    rules: str
    seats: dict[str, int]
    wins: dict[str, int]

    def share(self, player: str) -> float:
        """The share of the matches that this player's seats won."""
        return self.wins[player] / sum(self.wins.values())


class Ladder(msgspec.Struct, frozen=True):
    strengths: dict[str, float]  # as `fit` gives them, so that no process has to fit them when it starts
    results: list[Pairing]


def fit(results: Sequence[Pairing]) -> dict[str, float]:
    """The most likely Plackett-Luce log-strength of every player, with ANCHOR at ANCHOR_STRENGTH.

    It is Hunter's minorise-maximise iteration.
    """
    tables = [
        (one.seats, {name: won + _EXTRA_WINS * one.seats[name] for name, won in one.wins.items()}) for one in results
    ]
    odds = {name: 1.0 for one in results for name in one.seats}
    for _ in range(1000):
        for name in odds:
            own = [(seats, wins) for seats, wins in tables if name in seats]
            exposure = sum(
                sum(wins.values()) * seats[name] / sum(odds[other] * count for other, count in seats.items())
                for seats, wins in own
            )
            odds[name] = sum(wins[name] for _, wins in own) / exposure
    return {name: round(ANCHOR_STRENGTH + math.log(own / odds[ANCHOR]), 2) for name, own in odds.items()}


LADDER = msgspec.json.decode(RESULTS_FILE.read_bytes(), type=Ladder)
# At a table, the seats' chances to win the match are the softmax of their strengths.
STRENGTH = LADDER.strengths
