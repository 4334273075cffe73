import math
from itertools import combinations, pairwise

import msgspec
import pytest

from bots.arena.ladder import LEAGUE_TABLES, LEVEL_TABLES, RANKED_PRESETS, measure, written
from bots.ratings import LADDER, STRENGTH, Ladder, Pairing, fit
from hearts.levels import QUICK_LEVELS


def test_the_fit_recovers_known_strengths_from_tables_of_any_make_up():
    truth = {"beginner": -1.0, "casual": 0.0, "always-duck": 0.5, "master": 2.8}
    tables = [{one: count, other: 4 - count} for one, other in combinations(truth, 2) for count in (1, 2)]
    wins = [{name: round(1000 * count * math.exp(truth[name])) for name, count in seats.items()} for seats in tables]
    results = [Pairing("standard", *each) for each in zip(tables, wins, strict=True)]
    assert fit(results) == pytest.approx(truth, abs=0.01)


def test_the_shipped_strengths_keep_the_scale_of_stored_ratings_and_rise_with_the_level():
    assert STRENGTH["master"] == 2.8
    assert all(STRENGTH[weaker] + 0.5 < STRENGTH[stronger] for weaker, stronger in pairwise(QUICK_LEVELS))


def test_the_shipped_strengths_are_fitted_to_every_table_and_explain_each():
    assert [(one.rules, *one.seats) for one in LADDER.results] == [
        (preset, a, b) for a, b, _ in LEVEL_TABLES + LEAGUE_TABLES for preset in RANKED_PRESETS
    ]
    assert fit(LADDER.results) == STRENGTH
    for pairing in LADDER.results:
        odds = {name: count * math.exp(STRENGTH[name]) for name, count in pairing.seats.items()}
        assert all(pairing.share(name) == pytest.approx(odds[name] / sum(odds.values()), abs=0.2) for name in odds)


def test_the_ladder_counts_seats_and_wins():
    results = list(measure([("casual", "master", "2v2"), ("always-shoot", "master", "1v3")], 3, jobs=1))
    assert [one.seats for one in results[::2]] == [{"casual": 2, "master": 2}, {"always-shoot": 1, "master": 3}]
    assert {sum(one.wins.values()) for one in results} == {4}
    assert results[-1].wins == {"always-shoot": 0, "master": 4}
    assert msgspec.json.decode(written(results), type=Ladder) == Ladder(fit(results), results)
