"""The batched rules and inputs against `hearts/` and `bots/`, turn by turn, under every option."""

import itertools
import random

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from bots import features
from bots.batch.hands import PASS_TURNS, TURNS
from bots.features import HIDDEN
from hearts.cards import DECK, INDEX
from hearts.hand import Hand
from hearts.rules import Rules
from hearts.scoring import hand_scores, match_winners, shooter
from training.device import ARRAYS, DEVICE, PRECISION
from training.inputs import observe, observe_all, situation
from training.matches import decided, next_hands, shuffle
from training.rules import SHARES, table_rules

EVERY_RULES = [
    Rules(**dict(zip(SHARES, values, strict=True)), passing=number % 7 > 0)
    for number, values in enumerate(itertools.product(*SHARES.values()))
]


def tensor(rows):
    return torch.tensor(rows, device=DEVICE)


def cards_in(mask):
    return tuple(card for card, held in zip(DECK, mask, strict=True) if held)


def assert_same(found, expected, layout):
    expected = tensor(np.stack(expected)).to(found.dtype)
    assert found.shape == expected.shape
    for name in layout.sizes:
        torch.testing.assert_close(found[..., layout[name]], expected[..., layout[name]], msg=f"'{name}' differs")
    assert not found[..., layout.used :].any()


class Mirror:
    """One table of the batch, played by the server's own rules."""

    def __init__(self, rules, hands_played, totals, held):
        self.hand = Hand.deal(rules, rules.direction(hands_played + 1), [cards_in(mask) for mask in held])
        self.totals, self.picks = totals, ()

    def view(self, seat):
        assert seat in self.hand.to_move
        view = self.hand.view(seat, self.totals)
        return replace(view, passed=self.picks) if self.hand.passing else view

    def hidden(self, seat):
        others = [(seat + step) % 4 for step in (1, 2, 3)]
        blocks = [self.hand.held[other] for other in others] + [self.hand.passed[other] for other in others]
        return np.pad([card in cards for cards in blocks for card in DECK], (0, HIDDEN.size - HIDDEN.used))

    def step(self, seat, card):
        self.picks += (card,)
        if len(self.picks) == (3 if self.hand.passing else 1):
            self.hand, self.picks = self.hand.after(seat, self.picks), ()


def test_rules_and_inputs_are_those_of_real_play():
    torch.manual_seed(0)
    rng, count = random.Random(0), len(EVERY_RULES)
    totals = [tuple(rng.randrange(-20, 110) for _ in range(4)) for _ in EVERY_RULES]
    for_match, hands_played = [rng.random() < 0.5 for _ in totals], [rng.randrange(9) for _ in totals]
    rules = table_rules(list(zip(EVERY_RULES, for_match, strict=True)))
    # At every third table one seat is dealt high cards and plays them, so that moons happen.
    stacked = (torch.rand(count, 52, device=DEVICE) * 3 - ARRAYS.cards % 13).argsort(1).argsort(1) // 13
    owners = torch.where(tensor(range(count))[:, None] % 3 == 0, stacked, shuffle(count))
    hands = next_hands(rules, owners, tensor(totals).float(), tensor(hands_played))
    mirrors = [
        Mirror(EVERY_RULES[row], hands_played[row], totals[row] if for_match[row] else None, held)
        for row, held in enumerate(hands.held.tolist())
    ]
    for turn in range(TURNS):
        seats = hands.seat.tolist()
        live = [row for row, mirror in enumerate(mirrors) if turn >= PASS_TURNS or mirror.hand.passing]
        inputs, everything = observe(hands), observe_all(hands)
        assert_same(inputs[live], [features.observe(mirrors[row].view(seats[row])) for row in live], features.INPUTS)
        assert torch.equal(everything[:, : features.INPUTS.size], inputs)
        assert_same(everything[live, features.INPUTS.size :], [mirrors[row].hidden(seats[row]) for row in live], HIDDEN)
        assert torch.equal(inputs[:, features.INPUTS["legal"]], hands.legal.to(PRECISION))
        high = (hands.seat == 0) != (turn < PASS_TURNS)
        liking = torch.rand(count, 52, device=DEVICE) * 6 + torch.where(high, 1, -1)[:, None] * (ARRAYS.cards % 13)
        cards = liking.masked_fill(~hands.legal, -99).argmax(1)
        for row in live:
            mirrors[row].step(seats[row], DECK[cards[row]])
        hands.step(cards)
    scores, shot = hands.finish()
    moons = shot.any(1)
    for mirror, score, moon in zip(mirrors, scores.tolist(), moons.tolist(), strict=True):
        hand = mirror.hand
        while not hand.over:
            hand = hand.after(hand.to_move[0], hand.legal(hand.to_move[0]))
        assert tuple(score) == hand_scores(hand.plays, hand.rules)
        assert moon == (shooter(hand.plays, hand.rules) is not None)
    shot_under = [rules for rules, moon in zip(EVERY_RULES, moons.tolist(), strict=True) if moon]
    for option in "bonus_card", "first_trick", "moon":
        assert {getattr(rules, option) for rules in shot_under} == set(SHARES[option])


def test_the_inputs_compile_to_one_graph_as_a_gpu_needs():
    hands = next_hands(table_rules([(Rules(), True)] * 2), shuffle(2), tensor([[0.0] * 4] * 2), tensor([0, 3]))
    compiled = torch.compile(observe_all, backend="eager", fullgraph=True, dynamic=False)
    with torch._dynamo.config.patch(error_on_recompile=True):
        for _ in range(PASS_TURNS + 6):
            assert torch.equal(compiled(hands), observe_all(hands))
            hands.step(ARRAYS.first(hands.legal))


@pytest.mark.parametrize(
    ("rules", "legal"),
    [
        (Rules(passing=False), "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH QS"),
        (Rules(passing=False, penalties="queen_only"), "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"),
    ],
)
def test_a_hand_of_hearts_and_the_queen_on_the_first_trick(rules, legal):
    owners = [0] * 13 + [2] * 13 + [1] * 12 + [3] * 14
    owners[INDEX["QS"]] = 1
    hands = next_hands(table_rules([(rules, False)]), tensor([owners]), tensor([[0.0] * 4]), tensor([0]))
    for _ in range(PASS_TURNS):
        hands.step(hands.legal.byte().argmax(1))
    hands.step(tensor([INDEX["2C"]]))
    assert cards_in(hands.legal[0]) == tuple(legal.split())


def test_the_outlook_and_the_end_of_a_match_are_those_of_real_play():
    rng = random.Random(0)
    totals = [tuple(rng.choice([-10, 12, 12, 49, 50, 61, 75, 100]) for _ in range(4)) for _ in EVERY_RULES]
    hands_played = [rng.randrange(9) for _ in totals]
    cases = list(zip(totals, hands_played, EVERY_RULES, strict=True))
    rules = table_rules([(rules, True) for rules in EVERY_RULES])
    found = situation(tensor(totals).float(), tensor(hands_played), rules)
    assert_same(found, [features.situation(*case) for case in cases], features.OUTLOOK_INPUTS)
    assert decided(tensor(totals), rules).tolist() == [bool(match_winners(*case)) for case in cases]


def test_a_shuffle_gives_every_seat_thirteen_cards_and_every_card_an_equal_chance():
    owners = shuffle(20_000, torch.Generator(DEVICE).manual_seed(0))
    held = owners[:, None] == ARRAYS.seats[:, None]
    assert (held.sum(2) == 13).all()
    assert (held.float().mean(0) - 0.25).abs().max() < 0.015
