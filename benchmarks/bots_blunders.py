"""How often each level makes the plain blunders, under every preset, in single hands and in whole matches.

One bot of each level sits at the table, and every level is asked at every chance that any of them meets.
"""

import argparse
from collections import Counter
from functools import partial
from itertools import count

from tqdm import tqdm

from bots.analysis import assess
from bots.arena.games import Seated, play_deal, play_match
from bots.blunders import KINDS, chances, may_have_reason
from bots.levels import choose
from hearts.cards import Cards
from hearts.levels import QUICK_LEVELS, Level
from hearts.rules import PRESETS
from hearts.view import SeatView

BARE = "bare network"
COLUMNS = (*QUICK_LEVELS, BARE)
SCOPES = {
    "plain": "Chances where neither a moon nor the end of the match can be a reason",
    "all": "All chances, whatever reason there may be",
}


class Tally:
    def __init__(self) -> None:
        self.chances: Counter[tuple[str, str]] = Counter()
        self.blunders: Counter[tuple[str, str, str]] = Counter()

    def watch(self, groups: tuple[str, ...], seated: Level, view: SeatView) -> Cards:
        for kind, blunders in chances(view):
            answers = {level: choose(view, level)[0] for level in QUICK_LEVELS} | {BARE: assess([view])[0].best}
            for scope in ("all",) if may_have_reason(view, kind) else SCOPES:
                for row in (kind, *groups):
                    self.chances[scope, row] += 1
                    self.blunders.update((scope, row, name) for name, card in answers.items() if card in blunders)
        return choose(view, seated)

    def line(self, scope: str, row: str) -> str:
        met = self.chances[scope, row]
        rates = "".join(f"{self.blunders[scope, row, name] / max(met, 1):14.1%}" for name in COLUMNS)
        return f"{row:22}{met:8,}{rates}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=400, help="for each preset, singly and again in matches")
    hands = parser.parse_args().hands
    tally, played = Tally(), 0
    forms = {"single hands": play_deal, "whole matches": play_match}
    for preset, rules in tqdm(PRESETS.items(), disable=None, leave=False):
        for form, play in forms.items():
            table = [Seated(level, partial(tally.watch, (preset, form, "total"), level)) for level in QUICK_LEVELS]
            goal, numbers = played + hands, count(1)
            while played < goal:
                played += len(play(table, rules, f"blunders {preset}", next(numbers)).hands)
    print(f"{played:,} hands")
    for scope, title in SCOPES.items():
        print(f"\n{title}\n{'chances':>30}" + "".join(f"{name:>14}" for name in COLUMNS))
        print(*(tally.line(scope, row) for row in (*KINDS, *PRESETS, *forms, "total")), sep="\n")


if __name__ == "__main__":
    main()
