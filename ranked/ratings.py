"""How a match changes a rating. Strengths are Plackett-Luce log-odds, on the scale that the arena gives the bots.

Only the win is rated. openskill's own way to say that, a three-way tie for second, gives the tied the mean of their
changes: a settled player would fall as fast as a newcomer beside them, and bots would absorb part of each loss. So
each person is rated in a duel with the rest of the table as one opponent, which has the same likelihood and no tie.
"""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

from openskill.models import PlackettLuce

from bots.ratings import STRENGTH
from hearts.levels import Level
from hearts.rules import Rules
from hearts.table.events import RatingChange, Skill

Outcome: TypeAlias = Literal["won", "lost", "quit"]

NEW_SIGMA = 1.0
SETTLED_SIGMA = 0.65  # above this, a rating is provisional
LEAST_SIGMA = 0.25  # so that a rating can always follow a player who improves
CAUTION = 2  # pages show the strength less this many sigmas, so that luck does not pass for skill
FIRST_RATING = 1200
LEAST_PENALTY = 10  # points by which quitting is worse than losing, even where last place was to be expected
POINTS = 400 / math.log(10)  # as in Elo, 400 points are ten times the odds

# With this beta, a settled player's chance against bots is the softmax of the strengths, as in the arena.
_BETA = math.sqrt((1 - LEAST_SIGMA**2) / 2)
# The default gamma slows the fall of sigma. A match takes a quarter of an hour, so each has to count in full.
_MODEL = PlackettLuce(beta=_BETA, tau=0, gamma=lambda *_: 1.0)


def skill(mu: float, sigma: float) -> Skill:
    mu, sigma = round(mu, 6), round(sigma, 6)
    shown = round(FIRST_RATING + POINTS * (mu - CAUTION * (sigma - NEW_SIGMA)))
    return Skill(mu, sigma, shown, provisional=sigma > SETTLED_SIGMA)


NEWCOMER = skill(0, NEW_SIGMA)


def bot_skill(level: Level) -> Skill:
    return skill(STRENGTH[level], 0)


def after_match(own: Skill, others: Sequence[Skill], outcome: Outcome) -> Skill:
    mu, sigma = _duel(own.mu, own.sigma, others, won=outcome == "won")
    if outcome == "quit":
        # Last of all, so passed over for each place between too. It says nothing of their strength, so sigma stays.
        strongest_last = sorted(others, key=lambda other: other.mu)
        at_most = mu - LEAST_PENALTY / POINTS
        for count in reversed(range(1, len(others))):
            mu, _ = _duel(mu, own.sigma, strongest_last[:count], won=False)
        mu = min(mu, at_most)
    return skill(mu, max(sigma, LEAST_SIGMA))


def after_refund(now: Skill, change: RatingChange) -> Skill:
    """Undo the points that a match moved and the certainty that it added, whatever has been played since."""
    before, after = change.before, change.after
    precision = now.sigma**-2 - (after.sigma**-2 - before.sigma**-2)
    sigma = max(precision, NEW_SIGMA**-2) ** -0.5
    moved = after.mu - before.mu - CAUTION * (after.sigma - before.sigma)
    return skill(now.mu - moved + CAUTION * (sigma - now.sigma), sigma)


def matches_to_settle(own: Skill, rules: Rules) -> int:
    """About how many more matches among equals a provisional rating needs."""
    count = 0
    while own.provisional:
        own, count = after_match(own, [skill(own.mu, LEAST_SIGMA)] * (rules.seats - 1), "lost"), count + 1
    return count


def _duel(mu: float, sigma: float, others: Sequence[Skill], *, won: bool) -> tuple[float, float]:
    # Errors in the others' ratings partly cancel. Bots have none, but openskill divides by sigma.
    their_sigma = math.hypot(1e-6, *(other.sigma for other in others)) / len(others)
    scale = math.hypot(sigma, their_sigma, _BETA, _BETA)  # openskill's c
    their_mu = scale * math.log(sum(math.exp(other.mu / scale) for other in others))
    teams = [[_MODEL.rating(mu, sigma)], [_MODEL.rating(their_mu, their_sigma)]]
    (rated,), _ = _MODEL.rate(teams, ranks=[1, 2] if won else [2, 1])
    return rated.mu, rated.sigma
