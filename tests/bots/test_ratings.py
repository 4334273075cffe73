import math
import subprocess
import sys
from itertools import combinations, pairwise

import msgspec
import pytest

from bots.ratings import RESULTS, STRENGTH, Pairing, fit
from hearts.levels import LEVELS


def test_the_fit_recovers_known_strengths():
    truth = dict(zip(LEVELS, (-1.0, 0.0, 1.5, 2.5), strict=True))
    results = [
        Pairing("standard", {level: round(1000 * math.exp(truth[level])) for level in pair})
        for pair in combinations(LEVELS, 2)
    ]
    assert fit(results) == pytest.approx(truth, abs=0.01)


def test_the_shipped_strengths_rise_and_explain_their_results():
    assert STRENGTH["casual"] == 0
    assert all(STRENGTH[weaker] + 0.5 < STRENGTH[stronger] for weaker, stronger in pairwise(LEVELS))
    for pairing in RESULTS:
        (one, wins), (other, losses) = pairing.wins.items()
        assert wins / (wins + losses) == pytest.approx(1 / (1 + math.exp(STRENGTH[other] - STRENGTH[one])), abs=0.08)


def test_the_ladder_command_measures_every_pair(tmp_path):
    out = tmp_path / "ratings.json"
    command = [sys.executable, "-m", "bots.arena.ladder", "--matches", "1", "--jobs", "1", "--out", out]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    results = msgspec.json.decode(out.read_bytes(), type=list[Pairing])
    assert [(one.rules, *one.wins) for one in results] == [(one.rules, *one.wins) for one in RESULTS]
    assert {sum(one.wins.values()) for one in results} == {2}
    assert f"master   {fit(results)['master']:+.2f}" in printed
