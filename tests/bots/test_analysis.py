from functools import partial
from statistics import fmean

import pytest
from msgspec.structs import replace

from bots.analysis import assess, win_chances
from bots.arena.games import Seated, play_deal
from bots.levels import choose
from hearts.cards import DECK
from hearts.hand import Hand
from hearts.rules import Rules
from tests.bots.positions import position, seeded_views

QUEEN_ON_TABLE = position("2H 7H KH 9D 3D 4D 8D 3S 8S AS", "2C AC 5C 9C / KC 3H 4C 6C / 3C 4H JC 7C / 5S QS 9S")


def test_nothing_to_assess():
    assert assess([]) == []


def test_every_assessment_is_whole():
    views = seeded_views(3)
    for view, assessment in zip(views, assess(views), strict=True):
        assert assessment.policy.keys() == assessment.worth.keys() == set(view.legal)
        assert sum(assessment.policy.values()) == pytest.approx(1, abs=1e-5)
        assert assessment.beliefs.keys() == set(DECK) - set(view.held) - {card for _, card in view.plays}
        for card, chances in assessment.beliefs.items():
            assert sum(chances) == pytest.approx(1, abs=1e-5) and chances[view.seat] == 0
            assert card not in view.passed or chances[view.rules.pass_target(view.seat, view.direction)] == 1


def test_costs_are_in_points_or_in_the_chance_to_win():
    points, match = assess([QUEEN_ON_TABLE, replace(QUEEN_ON_TABLE, totals=(50, 50, 50, 50))])
    assert points.best != "AS" and points.cost(points.best) == 0
    assert 12 < points.cost("AS") < 22  # 13 more for this seat, and 13 fewer among the three others
    assert 0.05 < match.cost("AS") < 0.4
    assert min(range(4), key=points.results.__getitem__) == 0  # North is taking the queen


def test_beliefs_beat_a_blind_guess_and_never_rule_out_the_truth():
    views, holders = [], []
    for number in range(1, 9):
        (played,) = play_deal([Seated("master", partial(choose, level="master"))] * 4, Rules(), "tests", number).hands
        hand = Hand.deal(played.rules, played.direction, played.dealt)
        for seat in range(4):
            hand = hand.after_pass(seat, played.passed[seat])
        for seat, card in played.plays[:48]:
            views.append(hand.view(seat))
            holders.append({held: other for other in range(4) for held in hand.held[other]})
            hand = hand.after_play(seat, card)
    pairs = zip(assess(views), holders, strict=True)
    given = [chances[holder[card]] for assessment, holder in pairs for card, chances in assessment.beliefs.items()]
    assert min(given) > 0 and fmean(given) > 0.42


@pytest.mark.parametrize("rules", [Rules(), Rules(target=150), Rules(hands=8), Rules(bonus_card="JD", target=75)])
def test_the_chance_to_win_follows_the_standings(rules):
    assert win_chances((0, 0, 0, 0), 0, rules) == pytest.approx([0.25] * 4)
    chances = win_chances((30, 5, 48, 21), 4, rules)
    assert sum(chances) == pytest.approx(1) and chances[1] > chances[3] > chances[0] > chances[2]


def test_a_lead_counts_for_more_as_the_end_nears():
    assert win_chances((5, 30, 30, 39), 4, Rules(hands=5))[0] > win_chances((5, 30, 30, 39), 4, Rules(hands=16))[0]


def test_a_finished_match_is_certain():
    assert win_chances((101, 40, 39, 80), 10, Rules()) == (0, 0, 1, 0)
    assert win_chances((3, 3, 20, 26), 2, Rules(hands=2)) == (0.5, 0.5, 0, 0)
