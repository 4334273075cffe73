"""Playing without thought: a newcomer's instinct, and the rules of thumb that a few evenings teach.

They look at the hand and the trick, remember only whether the queen has fallen, and never think of a moon.
"""

from hearts.cards import QUEEN, RANKS, Card, Cards, rank_of
from hearts.rules import Rules
from hearts.tricks import winning_play
from hearts.view import SeatView

_HIGH_SPADES = ("QS", "KS", "AS")


def instinctive(view: SeatView, cards: Cards) -> Card:
    """Which of `cards` a newcomer would pass next, or play: give away points and high cards, and otherwise play low."""
    rules, trick = view.rules, view.trick
    if view.ask == "pass":
        return max(cards, key=lambda card: rank_of(card) + rules.points(card))
    if trick and cards[0][1] != trick[0].card[1]:
        return max(cards, key=lambda card: (rules.points(card), rank_of(card)))
    if trick and QUEEN in cards and winning_play(trick).card in _HIGH_SPADES:
        return QUEEN
    return min(cards, key=lambda card: rank_of(card) + abs(rules.points(card)))


def habitual(view: SeatView, cards: Cards) -> Card:
    """The same by rules of thumb: shed dangerous cards, duck as high as possible, and win harmless tricks high."""
    rules, trick = view.rules, view.trick
    queen_out = all(card != QUEEN for _, card in view.plays)
    if view.ask == "pass" or (trick and cards[0][1] != trick[0].card[1]):
        return max(cards, key=lambda card: _danger(card, rules, queen_out))
    if not trick:
        return min(cards, key=lambda card: _lead_risk(card, view, queen_out))
    best = winning_play(trick).card
    ducks = [card for card in cards if rank_of(card) < rank_of(best)]
    winners = [card for card in cards if card not in ducks]
    if view.last_to_play and winners:
        take = min(winners, key=lambda card: (rules.points(card), -rank_of(card)))
        cost = rules.points(take) + sum(rules.points(card) for _, card in trick)
        drops_points = any(rules.points(card) > 1 for card in ducks)
        if not ducks or (cost <= 0 and not drops_points):
            return take
    if view.trick_number == 1:
        return max(cards, key=rank_of)
    if ducks:
        return max(ducks, key=lambda card: (rules.points(card), rank_of(card)))
    return min(cards, key=lambda card: (abs(rules.points(card)), rank_of(card)))


def _danger(card: Card, rules: Rules, queen_out: bool) -> float:
    if card == rules.bonus_card:
        return -1
    if card in _HIGH_SPADES and (queen_out or rules.points(card)):
        return 20 + rules.points(card) + rank_of(card) / len(RANKS)
    if card[1] == "S" and queen_out:
        return 0  # low spades guard against the queen
    return rank_of(card) + 2.5 * rules.points(card)


def _lead_risk(card: Card, view: SeatView, queen_out: bool) -> float:
    if card == view.rules.bonus_card or view.rules.points(card) > 1 or (card in _HIGH_SPADES and queen_out):
        return 20 + view.rules.points(card) * (card[1] == "S")
    unguards_queen = card[1] == "S" and QUEEN in view.legal
    return rank_of(card) + 8 * unguards_queen + view.rules.points(card) / 2
