"""What the network is told of the match. It is given the totals only where they help it."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from bots.analysis import win_chances
from bots.blunders import could_shoot
from hearts.rules import BONUS, PASS_CYCLE
from hearts.scoring import Scores, add_scores, hand_scores
from hearts.view import SeatView

LONGEST_TRAINED_TARGET = 100
# With less than this chance to win, or to lose, the network's reward barely tells good cards from bad.
DECIDED = 0.005

_win_chances = lru_cache(maxsize=4096)(win_chances)


def for_points(view: SeatView) -> SeatView:
    """The view of a seat that plays for this hand's points alone."""
    return replace(view, totals=msgspec.UNSET)


def briefed(view: SeatView) -> SeatView:
    """The view as the network should be given it: with the totals while it can play to win, and otherwise without."""
    rules, totals = view.rules, view.totals
    if totals is msgspec.UNSET:
        return view
    # It sees only distances from the target, so a long match becomes one that it knows as the totals grow.
    too_long = rules.target - max(min(totals), 0) > LONGEST_TRAINED_TARGET
    if too_long or rules.hands is not None:
        return for_points(view)
    chance = _win_chances(totals, PASS_CYCLE.index(view.direction), rules)[view.seat]
    return view if DECIDED < chance < 1 - DECIDED and not _lost_this_hand(view, totals) else for_points(view)


def _lost_this_hand(view: SeatView, totals: Scores) -> bool:
    """The match ends with this hand, and no way for the remaining cards to fall would catch the leaders."""
    rules, penalties = view.rules, view.rules.penalty_cards
    if max(totals) + sum(penalties.values()) < rules.target or could_shoot(view):
        return False
    gone = {card for _, card in view.plays[: len(view.plays) // 4 * 4]}
    bonus = BONUS if rules.bonus_card and rules.bonus_card not in gone else 0
    running = add_scores(totals, hand_scores(view.plays, rules))
    behind = sum(max(running[view.seat] + bonus - total, 0) for total in running)
    to_fall = sum(points for card, points in penalties.items() if card not in gone)
    return max(running) + bonus >= rules.target and behind > to_fall
