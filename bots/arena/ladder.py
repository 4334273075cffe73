"""Play every level against every other in whole matches, and write the results that fix their ratings."""

import argparse
from itertools import combinations, product
from pathlib import Path

import msgspec
from tqdm import tqdm

from bots.arena.command import add_jobs_argument, positive
from bots.arena.contest import Contest, play_rounds
from bots.ratings import RESULTS_FILE, Pairing, fit
from hearts.levels import LEVELS
from hearts.rules import PRESETS

RANKED_PRESETS = ("standard", "omnibus")


def measure(matches: int, jobs: int) -> list[Pairing]:
    results = []
    for preset, (weaker, stronger) in tqdm(list(product(RANKED_PRESETS, combinations(LEVELS, 2))), disable=None):
        contest = Contest(weaker, stronger, PRESETS[preset], matches=True, seed=f"ladder {preset} {weaker} {stronger}")
        # A round is two matches, and a side's `wins` is the mean of its four seats in them.
        won = round(sum(4 * played.a.wins for played in play_rounds(contest, matches, jobs)))
        results.append(Pairing(preset, {weaker: won, stronger: 2 * matches - won}))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bots.arena.ladder", description=__doc__)
    parser.add_argument("--matches", type=positive(int), default=150, help="duplicate matches for each pair and preset")
    parser.add_argument("--out", type=Path, default=RESULTS_FILE, help="default: the file that ranked play reads")
    add_jobs_argument(parser)
    options = parser.parse_args()
    results = measure(options.matches, options.jobs)
    options.out.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, results)) + b"\n]\n")
    for level, strength in fit(results).items():
        print(f"{level:9}{strength:+.2f}")


if __name__ == "__main__":
    main()
