"""When the rest of a hand can no longer change its score, and how it is then played out."""

from hearts.cards import DECK, SUITS, Card, rank_of
from hearts.hand import Hand
from hearts.view import SeatView


def nothing_left_to_score(hand: Hand) -> bool:
    if not hand.plays or len(hand.plays) % 4:
        return False
    return not any(hand.rules.points(card) for cards in hand.held for card in cards)


def can_claim(view: SeatView) -> bool:
    """Whether this seat leads, and its own cards prove that it takes every trick however the others lie."""
    if not view.legal or not view.plays or len(view.plays) % 4:
        return False
    held = view.held
    seen = {*held, *(card for _, card in view.plays)}
    for suit in SUITS:
        out = [rank_of(card) for card in DECK if card[1] == suit and card not in seen]
        # One opponent may hold them all, and keep the highest for as many rounds.
        leads = [rank_of(card) for card in reversed(held) if card[1] == suit][: len(out)]
        if leads and leads[-1] < out[-1]:
            return False
    return True


def playout_card(hand: Hand, seat: int) -> Card:
    """Leading from the top and following from the bottom makes any claim good."""
    pick = min if len(hand.plays) % 4 else max
    return pick(hand.legal(seat), key=rank_of)
