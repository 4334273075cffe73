"""How often master's card differs from the bare network's, and what the difference is worth on duplicate deals."""

import argparse
from statistics import fmean

from bots.arena.games import Seated, play_deal, play_match
from bots.arena.report import estimate
from bots.features import OUTPUTS, observe
from bots.levels import choose, pick_in_turn
from bots.network import load_player
from hearts.cards import INDEX, Card, Cards
from hearts.rules import Rules, parse_rules
from hearts.view import SeatView


def first_choice(view: SeatView, cards: Cards) -> Card:
    policy = load_player()(observe(view))[OUTPUTS["policy"]]
    return max(cards, key=lambda card: policy[INDEX[card]])


def bare_network(view: SeatView) -> Cards:
    return pick_in_turn(view, first_choice)


def compare(rules: Rules, count: int, matches: bool) -> str:
    differed: list[bool] = []

    def master(view: SeatView) -> Cards:
        cards = choose(view, "master")
        differed.append(set(cards) != set(bare_network(view)))
        return cards

    ours, bare = Seated("master", master), Seated("bare network", bare_network)
    points, wins = [], []
    for number in range(1, count + 1):
        tables = ((ours, bare) * 2, (bare, ours) * 2)
        games = [(play_match if matches else play_deal)(table, rules, "departures", number) for table in tables]
        seats = [
            (1 if seated is ours else -1, game, seat)
            for table, game in zip(tables, games, strict=True)
            for seat, seated in enumerate(table)
        ]
        points.append(sum(-sign * game.totals[seat] for sign, game, seat in seats) / rules.seats)
        wins.append(
            100 * sum(sign / len(game.winners) for sign, game, seat in seats if seat in game.winners) / rules.seats
        )
    line = f"{fmean(differed):.3%} of {len(differed):,} decisions differ; "
    line += "master is ahead by {:+.3f} ± {:.3f} points".format(*estimate(points))
    return line + (" and {:+.1f} ± {:.1f} points of win rate".format(*estimate(wins)) if matches else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=parse_rules, default=Rules())
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--matches", type=int, default=50)
    options = parser.parse_args()
    for count, unit in ((options.deals, "deals"), (options.matches, "matches")):
        if count:
            print(f"{count} {unit}: {compare(options.rules, count, unit == 'matches')}", flush=True)


if __name__ == "__main__":
    main()
