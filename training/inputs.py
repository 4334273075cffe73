"""The layouts of `bots.features`, filled for many tables at once. The tests hold the two to the same numbers."""

from collections.abc import Mapping

import torch
from torch import Tensor

from bots.features import INPUTS, OUTLOOK_INPUTS, Layout
from hearts.rules import BONUS
from training.device import PRECISION
from training.hands import CARDS, NONE, QUEEN, SUIT_OF, Hands, clockwise, one_hot
from training.matches import leaders
from training.rules import TableRules

# What only the critic sees, of the three other seats. Its input is INPUTS followed by this.
HIDDEN = Layout(320, held=3 * 52, passed=3 * 52)
CRITIC_INPUTS = INPUTS.size + HIDDEN.size
CRITIC_OUTPUTS = Layout(8, results=4)


def observe(hands: Hands) -> Tensor:
    """The player's input: what the seat to move knows."""
    return torch.cat(_known(hands), 1)


def observe_all(hands: Hands) -> Tensor:
    """The critic's input."""
    others = hands.tables[:, None], clockwise(hands.seat)[:, 1:]
    hidden = _columns(HIDDEN, {"held": hands.held[others], "passed": hands.passed[others]}, PRECISION)
    return torch.cat(_known(hands) + hidden, 1)


def situation(totals: Tensor, hands_played: Tensor, rules: TableRules) -> Tensor:
    """The outlook's input between hands: table by seat by input."""
    shared = _rules(rules) | {"first_trick": rules.first_trick, "next_pass": one_hot(hands_played % 4, 4)}
    seats = (shared | {"standings": _standings(totals.roll(-seat, 1), rules.target)} for seat in range(4))
    return torch.stack([torch.cat(_columns(OUTLOOK_INPUTS, blocks, torch.float32), 1) for blocks in seats], 1)


def _columns(layout: Layout, blocks: Mapping[str, Tensor], dtype: torch.dtype) -> list[Tensor]:
    columns = [blocks[name].reshape(-1, size).to(dtype) for name, size in layout.sizes.items()]
    return [*columns, columns[0].new_zeros(len(columns[0]), layout.size - layout.used)]


def _known(hands: Hands) -> list[Tensor]:
    return _columns(INPUTS, _cards(hands) | _trick(hands) | _scores(hands) | _rules(hands.rules), PRECISION)


def _cards(hands: Hands) -> dict[str, Tensor]:
    own, around = (hands.tables, hands.seat), (hands.tables[:, None], clockwise(hands.seat))
    held = hands.held[own]
    unseen = ~(held | hands.fell_in.bool())
    held_by_suit = held.view(-1, 4, 13).float()
    below = unseen.view(-1, 4, 13).float().cumsum(2)
    in_suit = below[:, :, -1:]
    return {
        "hand": held,
        "legal": hands.legal,
        "unseen": unseen,
        "passed": hands.passed[own],
        "received": hands.received[own],
        "played": hands.played[around],
        "in_trick": hands.in_trick[around][:, 1:],
        "when": hands.fell_in / 13,
        "was_led": hands.was_led,
        "thrown": hands.thrown,
        "unseen_below": below * held_by_suit / 6,
        "unseen_above": (in_suit - below) * held_by_suit / 6,
        "void": hands.void[around],
        "suit_lengths": held_by_suit.sum(2) / 4,
        "suit_unseen": in_suit / 6,
        "direction": one_hot(hands.pass_offset, 4),
    }


def _trick(hands: Hands) -> dict[str, Tensor]:
    passing = hands.cards_played < 0
    return {
        "wins": hands.legal & (hands.led_suit[:, None] == SUIT_OF) & (hands.best[:, None] < CARDS),
        "led_suit": one_hot(hands.led_suit, 4),
        "trick_holder": clockwise(hands.seat) == hands.holder[:, None],
        "trick_points": (hands.on_table * hands.rules.penalty).sum(1) / 6,
        "trick_has_queen": hands.on_table[:, QUEEN],
        "trick_has_bonus": (hands.on_table & hands.rules.is_bonus).any(1),
        "hearts_broken": hands.hearts_broken,
        "trick_number": one_hot(torch.where(passing, NONE, hands.cards_played // 4), 13),
        "trick_position": one_hot(torch.where(passing, NONE, hands.cards_played % 4), 4),
        "pass_pick": one_hot(torch.where(passing, hands.cards_played % 3, NONE), 3),
    }


def _scores(hands: Hands) -> dict[str, Tensor]:
    order, rules = clockwise(hands.seat), hands.rules
    points, totals, has_bonus = (by_seat.gather(1, order) for by_seat in (hands.points, hands.totals, hands.has_bonus))
    return {
        "points": points / 13,
        "specials": torch.stack([hands.has_queen.gather(1, order), has_bonus], 2),
        "has_points": points > 0,
        "has_all_points": points == hands.captured.sum(1, keepdim=True),
        "standings": _standings(totals, rules.target) * rules.for_match[:, None],
        "running_standings": _standings(totals + points + BONUS * has_bonus, rules.target) * rules.for_match[:, None],
    }


def _rules(rules: TableRules) -> dict[str, Tensor]:
    return {
        "bonus_card": one_hot(rules.bonus_card, 3),
        "penalties": one_hot(rules.penalties, 3),
        "first_trick": one_hot(rules.first_trick, 3),
        "queen_breaks_hearts": rules.queen_breaks_hearts,
        "moon_subtracts": rules.moon_subtracts,
        "for_match": rules.for_match,
    }


def _standings(totals: Tensor, target: Tensor) -> Tensor:
    gaps, behind = target[:, None] - totals, totals - totals[:, :1]
    scales = gaps / 100, gaps.clamp(0, 26) / 26, gaps <= 0, behind / 50, (behind / 8).tanh(), leaders(totals)
    return torch.cat(scales, 1)
