"""When the rest of a hand can no longer change its score, and how it is then played out."""

from hearts.cards import SUITS, Card, rank_of
from hearts.hand import Hand
from hearts.view import SeatView


def nothing_left_to_score(hand: Hand) -> bool:
    """Whether a trick has just ended with no scoring card left in any hand."""
    if not hand.plays or hand.trick:
        return False
    return not any(hand.rules.points(card) for cards in hand.held for card in cards)


def can_claim(view: SeatView) -> bool:
    """Whether this seat leads, and its own cards prove that it takes every trick however the others lie."""
    if not view.legal or not view.plays or view.trick:
        return False
    held, unseen = view.held, view.unseen
    for suit in SUITS:
        out = [rank_of(card) for card in unseen if card[1] == suit]
        # One opponent may hold them all, and keep the highest for as many rounds.
        leads = [rank_of(card) for card in reversed(held) if card[1] == suit][: len(out)]
        if leads and leads[-1] < out[-1]:
            return False
    return True


def playout_card(hand: Hand, seat: int) -> Card:
    """Leading from the top and following from the bottom makes any claim good."""
    pick = min if hand.trick else max
    return pick(hand.legal(seat), key=rank_of)
