import random

import pytest

from hearts.cards import DECK
from hearts.endgame import can_claim, playout_card
from hearts.rules import Rules
from hearts.tricks import Play, finished_tricks, winning_play
from hearts.view import SeatView
from tests.support.hands import chooser, dealt_hand, positions


@pytest.mark.parametrize(
    ("held", "out", "proved"),
    [
        ("KS AS", "2S QS 2H 3H 4H 5H", True),
        ("2S AS", "QS 2H 3H 4H 5H 6H", True),  # the ace draws the only other spade
        ("2S AS", "3S QS 2H 3H 4H 5H", False),
        ("2C 3D", "3S QS 2H 3H 4H 5H", True),
        ("2C 4H", "3S QS 2H 3H 5H 6H", False),
    ],
)
def test_a_claim_rests_on_the_leaders_own_cards(held, out, proved):
    cards = tuple(held.split())
    plays = tuple(Play(0, card) for card in DECK if card not in f"{held} {out}")
    assert can_claim(SeatView(ask="play", seat=0, direction="hold", dealt=cards, plays=plays, legal=cards)) is proved


def test_a_claim_holds_however_the_others_play():
    claims = 0
    for seed in range(150):
        rng = random.Random(seed)
        for hand in positions(dealt_hand(Rules(), "hold", seed), chooser(seed)):
            if hand.over or not can_claim(hand.view(leader := hand.to_move[0])):
                continue
            claims, start = claims + 1, len(hand.plays)
            while not hand.over:
                (seat,) = hand.to_move
                hand = hand.after(seat, [playout_card(hand, seat) if seat == leader else rng.choice(hand.legal(seat))])
            assert {winning_play(trick).seat for trick in finished_tricks(hand.plays[start:], hand.rules)} == {leader}
    assert claims > 100
