"""What a contest's rounds add up to."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from bots.arena.contest import Contest, Round, Showing
from hearts.rules import format_rules

# Student's t for a 95% interval, by degrees of freedom from 1. Past these, `_t` is right to 0.5%.
_FEW = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365)


class Estimate(NamedTuple):
    mean: float
    margin: float  # half of the 95% interval


def estimate(values: Sequence[float]) -> Estimate:
    """A round is one sample, since its games share their cards."""
    count = len(values)
    return Estimate(fmean(values), _t(count - 1) * stdev(values) / math.sqrt(count) if count > 1 else math.inf)


def points_ahead(rounds: Sequence[Round]) -> Estimate:
    """How many fewer points a seat of A takes than a seat of B."""
    return estimate([played.b.points - played.a.points for played in rounds])


def wins_ahead(rounds: Sequence[Round]) -> Estimate:
    """How much more often a seat of A wins the match than a seat of B, in percentage points."""
    return estimate([100 * (played.a.wins - played.b.wins) for played in rounds])


def report(contest: Contest, rounds: Sequence[Round]) -> str:
    unit, units = ("match", "matches") if contest.matches else ("hand", "deals")
    lines = [
        f"{len(rounds):,} duplicate {units}, {contest.seating}, {format_rules(contest.rules)}",
        f"A ({contest.a}): {_describe([played.a for played in rounds], unit)}",
        f"B ({contest.b}): {_describe([played.b for played in rounds], unit)}",
    ]
    lead = points_ahead(rounds)
    lines.append(f"A is ahead by {lead.mean:+.2f} ± {lead.margin:.2f} points a {unit} (95% interval)")
    if contest.matches:
        lead = wins_ahead(rounds)
        lines.append(f"A's win rate a seat is ahead by {lead.mean:+.1f} ± {lead.margin:.1f} percentage points")
    stronger = "A" if lead.mean > 0 else "B"
    lines.append(f"{stronger} is stronger." if abs(lead.mean) > lead.margin else "Neither is measurably stronger.")
    return "\n".join(lines)


def _describe(showings: Sequence[Showing], unit: str) -> str:
    points, moons, wins = (fmean(getattr(one, name) for one in showings) for name in ("points", "moons", "wins"))
    timed = showings[1:] or showings  # the first round includes start-up
    pace = 1000 * sum(one.seconds for one in timed) / sum(one.decisions for one in timed)
    won = f", wins {wins:.1%} a seat" if unit == "match" else ""
    return f"{points:.2f} points and {moons:.3f} moons a {unit}{won}, {pace:.2f} ms a decision"


def _t(freedom: int) -> float:
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
