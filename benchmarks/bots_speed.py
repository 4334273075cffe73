"""CPU time of a bot's decision, from the seat's view to the cards, and of analysis and simulation."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean, quantiles

from bots.analysis import assess
from bots.arena.games import Seated, play_match
from bots.arena.outside import OutsideEngine
from bots.levels import choose, warm_up
from bots.simulation import simulate
from hearts.cards import Cards
from hearts.levels import LEVELS, SLOW_LEVELS
from hearts.rules import PRESETS
from hearts.view import SeatView

ENGINE = [sys.executable, "-m", "bots.engine"]
SAMPLE = 15  # slow work is timed at one position in this many


def positions() -> list[SeatView]:
    """Every decision that is not forced, in a whole match under each preset."""
    views = []

    def recorded(view: SeatView) -> Cards:
        views.append(view)
        return choose(view, "master")

    for rules in PRESETS.values():
        play_match([Seated("master", recorded)] * rules.seats, rules, "speed", 1)
    return views


def row(name: str, player: Callable[[SeatView], Cards], views: Sequence[SeatView], clock: Callable[[], float]) -> str:
    player(views[0])
    times: dict[str, list[float]] = {"pass": [], "play": []}
    for view in views:
        start = clock()
        player(view)
        times[view.ask].append(1000 * (clock() - start))
    plays, passes = times["play"], times["pass"]
    figures = (fmean(plays + passes), fmean(plays), quantiles(plays, n=100)[-1], fmean(passes))
    return f"{name:28}" + "".join(f"{figure:12.3f}" for figure in figures)


def play_outs_a_second(views: Sequence[SeatView], worlds: int) -> float:
    """Of the network's three favourite cards, one position at a time, the dealing of the worlds included."""
    late = [view for view in views if view.trick_number >= 7][:: 2 * SAMPLE]
    choices = [[(card,) for card in found.policy][:3] for found in assess(late)]
    start = time.thread_time()
    for view, cards in zip(late, choices, strict=True):
        simulate(view, cards, worlds, seed=0)
    return worlds * sum(map(len, choices)) / (time.thread_time() - start)


def main() -> None:
    warm_up()
    views = positions()
    print(f"ms a decision, over {len(views):,} positions; a pass is three cards")
    print(" " * 28 + "".join(f"{heading:>12}" for heading in ("mean", "play", "play p99", "pass")))
    for level in LEVELS:
        print(
            row(
                level,
                partial(choose, level=level),
                views[::SAMPLE] if level in SLOW_LEVELS else views,
                time.thread_time,
            )
        )
    engine = OutsideEngine(ENGINE, timeout=10)
    print(row("engine, wall time with pipe", engine, views, time.perf_counter))
    engine.close()
    for size in (1, 50, 1000):
        start = time.thread_time()
        for first in range(0, len(views), size):
            assess(views[first : first + size])
        print(f"analysis in batches of {size}: {1000 * (time.thread_time() - start) / len(views):.3f} ms a position")
    for worlds in (64, 256):
        print(
            f"simulation in {worlds} worlds, from trick 7: {play_outs_a_second(views, worlds):,.0f} play-outs a second"
        )


if __name__ == "__main__":
    main()
