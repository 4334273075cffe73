import math
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import ranked_simulation as simulation
from bots.ratings import STRENGTH
from hearts.levels import QUICK_LEVELS
from hearts.rules import Rules
from hearts.table.events import RatingChange
from ranked.ratings import (
    LEAST_SIGMA,
    NEW_SIGMA,
    NEWCOMER,
    after_match,
    after_refund,
    bot_skill,
    matches_to_settle,
    skill,
)

skills = st.builds(skill, st.floats(-4, 6), st.floats(LEAST_SIGMA, NEW_SIGMA))
tables = st.lists(skills | st.sampled_from(QUICK_LEVELS).map(bot_skill), min_size=3, max_size=3)


@given(skills, tables)
def test_a_win_never_costs_a_loss_never_pays_and_quitting_is_worse_than_either(own, others):
    won, lost, quit = (after_match(own, others, outcome).shown for outcome in ("won", "lost", "quit"))
    assert won >= own.shown >= lost >= quit + 9


def test_a_rating_still_moves_after_any_number_of_matches():
    own = NEWCOMER
    for outcome in ["won", "lost", "lost", "lost"] * 100:
        own = after_match(own, [skill(own.mu, LEAST_SIGMA)] * 3, outcome)
    assert own.sigma == LEAST_SIGMA
    assert after_match(own, [own] * 3, "won").shown - own.shown == pytest.approx(8, abs=1)


@given(skills, tables, st.sampled_from(["won", "lost", "quit"]))
def test_a_refund_undoes_a_match(own, others, outcome):
    after = after_match(own, others, outcome)
    back = after_refund(after, RatingChange(0, 1, own, after))
    assert (back.mu, back.sigma) == pytest.approx((own.mu, own.sigma), abs=1e-4)


@pytest.mark.parametrize("level", QUICK_LEVELS)
@pytest.mark.parametrize("strength", [-1, 0.5, 3])
def test_a_true_rating_is_expected_to_stay_where_it_is_against_any_bots(strength, level):
    own, bots = skill(strength, LEAST_SIGMA), [bot_skill(level)] * 3
    wins = 1 / (1 + 3 * math.exp(STRENGTH[level] - strength))
    expected = wins * after_match(own, bots, "won").mu + (1 - wins) * after_match(own, bots, "lost").mu
    assert expected == pytest.approx(strength, abs=1e-5)


def test_a_settled_loser_falls_less_than_the_newcomer_beside_them():
    settled = skill(0, LEAST_SIGMA)
    settled_fall = -after_match(settled, [NEWCOMER] * 3, "lost").mu
    newcomers_fall = -after_match(NEWCOMER, [settled, NEWCOMER, NEWCOMER], "lost").mu
    assert newcomers_fall > 5 * settled_fall > 0


def test_beating_stronger_players_earns_more():
    gains = [after_match(NEWCOMER, [skill(strength, 0.3)] * 3, "won").shown for strength in (-1, 0, 1)]
    assert gains == sorted(set(gains))


def test_a_new_rating_is_provisional_for_about_as_long_as_pages_say():
    ratings = list(simulation.career("beginner", ["lost", "lost", "won", "lost"] * 6))
    assert (NEWCOMER.shown, NEWCOMER.provisional) == (1200, True)
    assert sum(own.provisional for own in ratings) + 1 == pytest.approx(matches_to_settle(NEWCOMER, Rules()), abs=2)
    assert matches_to_settle(ratings[-1], Rules()) == 0


def test_two_hundred_players_are_soon_in_order():
    assert simulation.matches_to_correlate(spread=1, seed=0)[0] <= 25


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_farming_leaves_a_rating_below_the_true_one(level):
    assert fmean(simulation.farmed(1.5, level, simulation.win_chance(1.5, level), careers=3)) < 0
