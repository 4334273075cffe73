"""Check the ratings by simulation, with the real pairing and the real rating function.

A simulated match is won with the softmax of the seats' true strengths. `--real` checks that against played matches.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from statistics import fmean, median

import numpy as np

from bots.arena.games import Seated, play_match
from bots.levels import choose
from bots.ratings import STRENGTH
from hearts.levels import QUICK_LEVELS, Level
from hearts.rules import Rules
from hearts.table.events import Skill
from ranked.pairing import OFFER_BOTS_AFTER, Waiting, pair
from ranked.ratings import LEAST_SIGMA, NEW_SIGMA, NEWCOMER, POINTS, Outcome, after_match, bot_skill, skill

PLAYERS = 200
AVERAGE = 1.0  # between casual and strong
MOST_ROUNDS = 400


def rank_correlation(one: Sequence[float], other: Sequence[float]) -> float:
    """Spearman's, with equal values sharing their mean rank."""

    def ranks(values: Sequence[float]) -> list[float]:
        ordered = np.sort(values)
        return list(np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right"))

    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])


def matches_to_correlate(spread: float, seed: int) -> tuple[int, float]:
    """Matches a player until the shown ratings rank the field at 0.8, and the median matches to a settled rating."""
    chance = random.Random(seed)
    true = [chance.gauss(AVERAGE, spread) for _ in range(PLAYERS)]
    skills = [NEWCOMER] * PLAYERS
    met: list[list[int]] = [[] for _ in true]
    provisional_for = [0] * PLAYERS
    for number in range(1, MOST_ROUNDS + 1):
        queue = [
            Waiting(n, skills[n].mu, OFFER_BOTS_AFTER + chance.random() * 40, met[n][-12:]) for n in range(PLAYERS)
        ]
        chance.shuffle(queue)
        for table in pair(queue, Rules().seats):
            players = [one.player for one in table]
            (winner,) = chance.choices(players, [math.exp(true[player]) for player in players])
            before = {player: skills[player] for player in players}
            for player in players:
                others = [before[other] for other in players if other != player]
                provisional_for[player] += before[player].provisional
                skills[player] = after_match(before[player], others, "won" if player == winner else "lost")
                met[player] += players
        if rank_correlation(true, [one.shown for one in skills]) > 0.8:
            return number, median(provisional_for)
    raise RuntimeError(f"The rank correlation had not passed 0.8 after {MOST_ROUNDS} matches a player.")


def career(level: Level, outcomes: Sequence[Outcome]) -> Iterator[Skill]:
    """The ratings of someone who only ever plays three bots of one level."""
    own, bots = NEWCOMER, [bot_skill(level)] * 3
    for outcome in outcomes:
        yield (own := after_match(own, bots, outcome))


def win_chance(strength: float, level: Level) -> float:
    return 1 / (1 + 3 * math.exp(STRENGTH[level] - strength))


def luck(wins: float, matches: int, seed: str) -> list[Outcome]:
    chance = random.Random(seed)
    return ["won" if chance.random() < wins else "lost" for _ in range(matches)]


def farmed(strength: float, level: Level, wins: float, careers: int, matches: int = 300) -> list[int]:
    """After each match of each career, once settled: the rating shown, less the one that the strength is worth."""
    worth = skill(strength, 0).shown
    lives = (career(level, luck(wins, matches, f"{strength} {level} {seed}")) for seed in range(careers))
    return [own.shown - worth for life in lives for own in life if not own.provisional]


def least_cost_of_quitting(samples: int) -> int:
    """Over random tables, the least by which quitting ends below losing."""
    chance = random.Random(0)
    costs = []
    for _ in range(samples):
        own, *others = (skill(chance.uniform(-2, 4), chance.uniform(LEAST_SIGMA, NEW_SIGMA)) for _ in range(4))
        costs.append(after_match(own, others, "lost").shown - after_match(own, others, "quit").shown)
    return min(costs)


def quitting_habits(careers: int, matches: int = 200) -> dict[str, list[int]]:
    """Where a casual player ends against casual bots with each habit, less where the same luck leads by staying."""
    gaps: dict[str, list[int]] = {}
    for seed in range(careers):
        honest = luck(0.25, matches, f"quitting {seed}")
        habits: dict[str, list[Outcome]] = {
            "quits every lost match": ["quit" if one == "lost" else one for one in honest],
            "quits lost matches, one match in ten": [
                "quit" if one == "lost" and n % 10 == 0 else one for n, one in enumerate(honest)
            ],
            "quits the first ten, to climb from below": ["quit" if n < 10 else one for n, one in enumerate(honest)],
        }
        *_, stayed = career("casual", honest)
        for habit, outcomes in habits.items():
            *_, last = career("casual", outcomes)
            gaps.setdefault(habit, []).append(last.shown - stayed.shown)
    return gaps


def played_win_rate(own: Level, level: Level, matches: int) -> float:
    table = [Seated(each, partial(choose, level=each)) for each in (own, level, level, level)]
    return fmean(0 in play_match(table, Rules(), f"farm {own} {level}", number).winners for number in range(matches))


def _print_farming(rates: dict[tuple[Level, Level], float], careers: int) -> None:
    print(f"  {'plays like':11}" + "".join(f"{'farms ' + level:>22}" for level in QUICK_LEVELS))
    everything = []
    for own in QUICK_LEVELS:
        cells = []
        for level in QUICK_LEVELS:
            gaps = farmed(STRENGTH[own], level, rates[own, level], careers)
            everything += gaps
            cells.append(f"wins {rates[own, level]:4.0%} " + (f"{fmean(gaps):+5.0f}" if gaps else "    ?"))
        print(f"  {own:11}" + "".join(f"{cell:>22}" for cell in cells))
    above = fmean(gap > 0 for gap in everything)
    print(f"  above the true rating after {above:.1%} of {len(everything)} matches, by at most {max(everything)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="of each simulation")
    parser.add_argument("--real", type=int, default=0, metavar="MATCHES", help="also farm at win rates from real play")
    options = parser.parse_args()

    print(f"Matches a player until the rank correlation of {PLAYERS} players passes 0.8")
    for spread in (1.5, 1.0, 0.5):
        needed, settling = zip(*(matches_to_correlate(spread, seed) for seed in range(options.runs)), strict=True)
        print(
            f"  strengths with a deviation of {spread * POINTS:.0f} points: median {median(needed):g}, "
            f"{min(needed)} to {max(needed)}; provisional for {median(settling):g}"
        )
    pairs = list(product(QUICK_LEVELS, QUICK_LEVELS))
    print("Farming: the mean settled rating less the true one, over 300 matches (? if it never settles)")
    _print_farming({(own, level): win_chance(STRENGTH[own], level) for own, level in pairs}, options.runs)
    if options.real:
        print(f"The same, with win rates from {options.real} played matches for each pair of different levels")
        rates = {(a, b): 0.25 if a == b else played_win_rate(a, b, options.real) for a, b in pairs}
        _print_farming(rates, options.runs)
    print(f"Quitting costs at least {least_cost_of_quitting(5000)} points more than losing, over 5000 random tables")
    for habit, gaps in quitting_habits(5 * options.runs).items():
        print(f"  {habit}: {fmean(gaps):+.0f} after 200 matches, at best {max(gaps):+}")


if __name__ == "__main__":
    main()
