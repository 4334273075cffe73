"""The networks' inputs and outputs: the one definition, shared by play and training.

Card `i` is `suit * 13 + rank`, as in `hearts.cards.DECK`. Whatever is given for each seat starts at the seat to move
and runs clockwise.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from hearts.cards import INDEX, QUEEN, Card
from hearts.rules import BONUS, Penalties, Rules
from hearts.scoring import Scores, cards_taken
from hearts.tricks import hearts_broken, winning_play
from hearts.view import SeatView

Floats: TypeAlias = NDArray[np.float32]

# The one shape of game that the networks were made for.
SEAT_COUNT = SUIT_COUNT = 4
SUIT_SIZE = TRICK_COUNT = 13
DECK_SIZE = 52
PASS_SIZE = 3
CYCLE_LENGTH = 4  # of the passes: left, right, across, hold


class Layout:
    """Named blocks of numbers laid end to end, then zeros up to `size`. `layout[name]` is a block's slice."""

    def __init__(self, size: int, **sizes: int) -> None:
        self.size = size
        self.sizes: Mapping[str, int] = sizes
        self.start: dict[str, int] = {}
        self.used = 0
        for name, length in sizes.items():
            self.start[name] = self.used
            self.used += length
        self._slices = {name: slice(start, start + sizes[name]) for name, start in self.start.items()}

    def __getitem__(self, name: str) -> slice:
        return self._slices[name]


INPUTS = Layout(
    1088,
    hand=52,
    legal=52,  # when passing, the hand
    unseen=52,  # neither held nor played
    passed=52,  # when passing, the picks so far
    received=52,
    played=4 * 52,
    in_trick=3 * 52,  # the three other seats' cards on the table
    when=52,  # the trick in which a card fell, from 1, over 13
    was_led=52,
    thrown=52,  # played off suit
    wins=52,  # legal cards that beat the trick so far
    unseen_below=52,  # for each card held, the unseen cards of its suit under it, over 6
    unseen_above=52,
    void=4 * 4,  # seat by suit, where a seat has failed to follow
    points=4,  # penalty points taken, over 13
    specials=4 * 2,  # by seat: has taken the queen, the bonus card
    has_points=4,
    has_all_points=4,
    suit_lengths=4,  # over 4
    suit_unseen=4,  # over 6
    direction=4,  # by how many seats the pass travels: hold, left, across, right
    bonus_card=3,
    penalties=3,
    first_trick=3,
    queen_breaks_hearts=1,
    moon_subtracts=1,
    for_match=1,  # the totals are given
    led_suit=4,
    trick_holder=4,
    trick_points=1,  # over 6
    trick_has_queen=1,
    trick_has_bonus=1,
    hearts_broken=1,
    trick_number=13,  # this and the next are blank when passing
    trick_position=4,
    pass_pick=3,
    standings=24,  # see `standings`; this and the next are blank without totals
    running_standings=24,  # the same, with this hand's points so far
)
OUTPUTS = Layout(
    264,
    policy=52,  # logits
    worth=52,
    beliefs=3 * 52,  # logits over the three other seats, for who holds each card
    results=4,
)
# What only the critic sees, of the three other seats. Its input is INPUTS followed by this.
HIDDEN = Layout(320, held=3 * 52, passed=3 * 52)
CRITIC_INPUTS = INPUTS.size + HIDDEN.size
CRITIC_OUTPUTS = Layout(8, results=4)
# The outlook network takes one row a seat. A softmax of the four rows' `strength` gives the chances to win.
OUTLOOK_INPUTS = Layout(
    40,
    standings=24,
    bonus_card=3,
    penalties=3,
    first_trick=1,  # its index in FIRST_TRICKS
    queen_breaks_hearts=1,
    moon_subtracts=1,
    next_pass=4,  # hands played, modulo 4
)
OUTLOOK_OUTPUTS = Layout(8, strength=1)

BONUS_CARDS = (None, "JD", "TD")
PENALTIES: tuple[Penalties, ...] = get_args(Penalties)
FIRST_TRICKS = ("barred", "allowed", "free")

# Without totals, worths and results are the others' average score less one's own, over POINTS_PER_UNIT.
POINTS_PER_UNIT = 13.0
# With totals they are WIN_WEIGHT times the change in the chance to win, plus POINTS_WEIGHT times the unit above.
WIN_WEIGHT = 5.0
POINTS_WEIGHT = 0.15

_AT = INPUTS.start
# Matrices that count, for each card, those of its suit up to it; and the cards of each suit. The scales are built in.
_BELOW = np.kron(np.eye(4), np.tri(13) / 6).astype(np.float32)
_LENGTHS = np.kron(np.eye(4), np.ones(13) / 4).astype(np.float32)


def observe(view: SeatView) -> Floats:
    """The player network's input. A pass is three picks in a row, each with the earlier ones in `view.passed`."""
    inputs = _rule_inputs(view.rules).copy()
    held = view.held
    legal = held if view.ask == "pass" else view.legal
    ones = [_AT["direction"] + view.rules.pass_offsets[view.direction]]
    for name, cards in (("hand", held), ("legal", legal), ("passed", view.passed), ("received", view.received)):
        ones += _places(name, cards)
    if view.ask == "pass":
        ones.append(_AT["pass_pick"] + len(view.passed))
    else:
        ones += _history(view, inputs) + _table(view, inputs)
    inputs.put(ones, 1)
    count_suits(inputs)
    _score(view, inputs)
    return inputs


def standings(totals: Sequence[int], target: int) -> list[float]:
    """How far each seat is from the target and from the first seat given, on a coarse and a fine scale."""
    gaps, behind, best = [target - total for total in totals], [total - totals[0] for total in totals], min(totals)
    return [
        *[gap / 100 for gap in gaps],
        *[min(max(gap, 0), 26) / 26 for gap in gaps],
        *[gap <= 0 for gap in gaps],
        *[points / 50 for points in behind],
        *[math.tanh(points / 8) for points in behind],
        *[total == best for total in totals],
    ]


def situation(totals: Sequence[int], hands_played: int, rules: Rules) -> Floats:
    """The outlook network's input between hands: four rows, from North."""
    at, rows = OUTLOOK_INPUTS.start, np.zeros((4, OUTLOOK_INPUTS.size), np.float32)
    rows[:, OUTLOOK_INPUTS["standings"]] = [
        standings([*totals[seat:], *totals[:seat]], rules.target) for seat in rules.seat_numbers
    ]
    rows[:, at["first_trick"]] = FIRST_TRICKS.index(rules.first_trick)
    rows[:, [*_house_rules(rules, at), at["next_pass"] + hands_played % 4]] = 1
    return rows


def _places(block: str, cards: Iterable[Card]) -> list[int]:
    start = _AT[block]
    return [start + INDEX[card] for card in cards]


def _house_rules(rules: Rules, at: Mapping[str, int]) -> list[int]:
    ones = [at["bonus_card"] + BONUS_CARDS.index(rules.bonus_card), at["penalties"] + PENALTIES.index(rules.penalties)]
    switches = {"queen_breaks_hearts": rules.queen_breaks_hearts, "moon_subtracts": rules.moon == "subtract"}
    return ones + [at[name] for name, on in switches.items() if on]


@lru_cache(maxsize=256)
def _rule_inputs(rules: Rules) -> Floats:
    inputs = np.zeros(INPUTS.size, np.float32)
    inputs[[*_house_rules(rules, _AT), _AT["first_trick"] + FIRST_TRICKS.index(rules.first_trick)]] = 1
    return inputs


@lru_cache(maxsize=1024)
def _standings(totals: Scores, target: int) -> Floats:
    return np.array(standings(totals, target), np.float32)


def _history(view: SeatView, inputs: Floats) -> list[int]:
    """Who played each card, when and how. Like `_table`, it fills in the amounts and returns the places to set to 1."""
    ones: list[int] = []
    played, when, led_suit = _AT["played"], _AT["when"], 0
    for count, (seat, card) in enumerate(view.plays):
        index, place = INDEX[card], (seat - view.seat) % 4
        ones.append(played + 52 * place + index)
        inputs[when + index] = (count // 4 + 1) / 13
        if count % 4 == 0:
            led_suit = index // 13
            ones.append(_AT["was_led"] + index)
        elif index // 13 != led_suit:
            ones += _AT["thrown"] + index, _AT["void"] + 4 * place + led_suit
    return ones


def _table(view: SeatView, inputs: Floats) -> list[int]:
    rules, trick = view.rules, view.trick
    ones = [_AT["trick_number"] + len(view.plays) // 4, _AT["trick_position"] + len(trick)]
    inputs[_AT["hearts_broken"]] = hearts_broken(view.plays, rules)
    if not trick:
        return ones
    holder, best = winning_play(trick)
    cards = [card for _, card in trick]
    inputs[_AT["trick_points"]] = _penalty(cards, rules) / 6
    inputs[_AT["trick_has_queen"]] = QUEEN in cards
    inputs[_AT["trick_has_bonus"]] = rules.bonus_card in cards
    ones += _AT["led_suit"] + INDEX[best] // 13, _AT["trick_holder"] + (holder - view.seat) % 4
    ones += [_AT["in_trick"] + 52 * ((seat - view.seat) % 4 - 1) + INDEX[card] for seat, card in trick]
    return ones + _places("wins", (card for card in view.legal if card[1] == best[1] and INDEX[card] > INDEX[best]))


def count_suits(inputs: Floats) -> None:
    """Fill in the blocks that follow from `hand` and `when`."""
    hand = inputs[INPUTS["hand"]]
    unseen = inputs[INPUTS["unseen"]] = 1 - hand - (inputs[INPUTS["when"]] > 0)
    inputs[INPUTS["unseen_below"]] = _BELOW.dot(unseen) * hand
    inputs[INPUTS["unseen_above"]] = unseen.dot(_BELOW) * hand
    inputs[INPUTS["suit_lengths"]] = _LENGTHS.dot(hand)
    inputs[INPUTS["suit_unseen"]] = _BELOW[12::13].dot(unseen)


def _score(view: SeatView, inputs: Floats) -> None:
    rules, order = view.rules, [(view.seat + place) % SEAT_COUNT for place in range(SEAT_COUNT)]
    by_seat = cards_taken(view.plays, rules)
    taken = [by_seat[seat] for seat in order]
    points = [_penalty(cards, rules) for cards in taken]
    # A free first trick scores nothing, but a penalty card in it still spoils another seat's moon.
    free = view.plays[:4] if rules.first_trick == "free" and len(view.plays) >= 4 else ()
    gone = sum(points) + _penalty([card for _, card in free], rules)
    inputs[INPUTS["points"]] = [own / 13 for own in points]
    inputs[INPUTS["specials"]] = [card in cards for cards in taken for card in (QUEEN, rules.bonus_card)]
    inputs[INPUTS["has_points"]] = [own > 0 for own in points]
    inputs[INPUTS["has_all_points"]] = [own == gone for own in points]
    if view.totals is not msgspec.UNSET:
        totals = [view.totals[seat] for seat in order]
        running = [
            totals[place] + points[place] + BONUS * (rules.bonus_card in taken[place]) for place in range(SEAT_COUNT)
        ]
        inputs[_AT["for_match"]] = 1
        inputs[INPUTS["standings"]] = _standings(tuple(totals), rules.target)
        inputs[INPUTS["running_standings"]] = _standings(tuple(running), rules.target)


def _penalty(cards: Iterable[Card], rules: Rules) -> int:
    penalties = rules.penalty_cards
    return sum([penalties.get(card, 0) for card in cards])
