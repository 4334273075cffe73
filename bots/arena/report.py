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
    one, many = ("match", "matches") if contest.matches else ("deal", "deals")
    game = "match" if contest.matches else "hand"
    lead = points_ahead(rounds)
    length = f"1 duplicate {one}" if len(rounds) == 1 else f"{len(rounds):,} duplicate {many}"
    lines = [
        f"{length}, {contest.seating}, {format_rules(contest.rules)}",
        f"A ({contest.a}): {_describe([played.a for played in rounds], game)}",
        f"B ({contest.b}): {_describe([played.b for played in rounds], game)}",
        _gap(lead, 2, f"points a {game} for each seat"),
    ]
    if contest.matches:
        lead = wins_ahead(rounds)
        lines.append(_gap(lead, 1, "percentage points of matches won by each seat"))
    if len(rounds) == 1:
        lines.append(f"One {one} is too few to say which is stronger.")
    elif abs(lead.mean) > lead.margin:
        lines.append(f"{_leader(lead)} is stronger.")
    else:
        lines.append("Neither is measurably stronger.")
    return "\n".join(lines)


def _leader(lead: Estimate) -> str:
    return "A" if lead.mean > 0 else "B"


def _gap(lead: Estimate, places: int, unit: str) -> str:
    size = f"{abs(lead.mean):.{places}f}"
    amount = f"{size} {unit}" if lead.margin == math.inf else f"{size} ± {lead.margin:.{places}f} {unit} (95% interval)"
    return f"{_leader(lead)} is ahead by {amount}" if float(size) else f"The two differ by {amount}"


def _describe(showings: Sequence[Showing], game: str) -> str:
    points, moons, wins = (fmean(getattr(one, name) for one in showings) for name in ("points", "moons", "wins"))
    timed = showings[1:] or showings  # the first round includes start-up
    pace = 1000 * sum(one.seconds for one in timed) / sum(one.decisions for one in timed)
    figures = [f"{points:.2f} points and {moons:.3f} moons a {game} for each seat"]
    if game == "match":
        figures.append(f"each seat wins {wins:.1%}")
    return "; ".join([*figures, f"{pace:.2f} ms of wall-clock time a decision"])


def _t(freedom: int) -> float:
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
