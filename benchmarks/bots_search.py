"""What grandmaster gains over master in whole matches, alone against three masters.

Who wins a match is mostly luck, so each hand is also played from the same standings with master in grandmaster's
seat. The differences in the chance to win after the two, by the outlook network, add up to a steadier estimate.
"""

import argparse
from statistics import fmean

from bots.analysis import win_chances
from bots.arena.games import Seated, play_hand, play_match
from bots.arena.players import enter
from bots.arena.report import estimate
from hearts.hand import Hand
from hearts.rules import Rules, parse_rules
from hearts.scoring import add_scores, hand_scores


def compare(rules: Rules, seed: str, number: int) -> tuple[bool, bool, float]:
    """Whether grandmaster won a match, whether master did with the same deals, and the chance to win that it gained."""
    seat, masters = number % rules.seats, [Seated("master", enter("master"))] * rules.seats
    table = [*masters[:seat], Seated("grandmaster", enter("grandmaster")), *masters[seat + 1 :]]
    game, totals, gained = play_match(table, rules, seed, number), rules.no_points, 0.0
    for count, hand in enumerate(game.hands, 1):
        without = play_hand(masters, Hand.deal(rules, hand.direction, hand.dealt), totals)
        otherwise, totals = (
            add_scores(totals, hand_scores(one.plays, rules, totals, count)) for one in (without, hand)
        )
        gained += win_chances(totals, count, rules)[seat] - win_chances(otherwise, count, rules)[seat]
    return seat in game.winners, seat in play_match(masters, rules, seed, number).winners, gained


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=parse_rules, default=Rules())
    parser.add_argument("--matches", type=int, default=60)
    parser.add_argument("--seed", default="search")
    options = parser.parse_args()
    results = []
    for number in range(1, options.matches + 1):
        results.append(compare(options.rules, options.seed, number))
        own, masters, gains = zip(*results, strict=True)
        gain = estimate([100 * each for each in gains])
        print(
            f"{number} matches: grandmaster won {fmean(own):.0%} and master {fmean(masters):.0%}; "
            f"hand by hand, it gained {gain.mean:+.1f} ± {gain.margin:.1f} points of win rate",
            flush=True,
        )


if __name__ == "__main__":
    main()
