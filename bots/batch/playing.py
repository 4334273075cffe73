"""The numpy network as the player in every seat of a batch."""

from collections.abc import Mapping

import numpy as np

from bots.batch.arrays import NONE, NUMPY, Array
from bots.batch.hands import TURNS, Hands
from bots.batch.inputs import known_blocks
from bots.features import DECK_SIZE, INPUTS, OUTPUTS, Floats, Layout
from bots.network import Network

# _ABOVE[a, b] is 1 where card b beats card a in its suit.
_ABOVE = NUMPY.floats((NUMPY.suit_of[:, None] == NUMPY.suit_of) & (NUMPY.cards[:, None] < NUMPY.cards))
_MOST_ROWS = 512  # in one product; more would not stay in the processor's cache


def columns(layout: Layout, blocks: Mapping[str, Array]) -> list[Array]:
    filled = [blocks[name].reshape(-1, size) for name, size in layout.sizes.items()]
    return [*filled, NUMPY.zeros(len(filled[0]), layout.size - layout.used)]


def observe(hands: Hands) -> Floats:
    """The player's input at each table."""
    return np.concatenate(columns(INPUTS, known_blocks(hands)), axis=1, dtype=np.float32)


def best_cards(network: Network, hands: Hands, rows: Array) -> Array:
    """The network's first choice among the legal cards, at each of these tables."""
    cards = []
    for part in map(hands.at, np.array_split(rows, -(-len(rows) // _MOST_ROWS))):
        logits = network.batch_alike(observe(part), OUTPUTS["policy"])
        cards.append(np.where(part.legal, logits, -np.inf).argmax(1))
    return np.concatenate(cards)


def next_cards(network: Network, hands: Hands) -> Array:
    """A card for each table. The network is asked only where its answer can matter, and never twice the same thing.

    Of cards that are all alike, the highest is played. The tables must have the same rules, totals and direction.
    """
    cards = DECK_SIZE - 1 - hands.legal[:, ::-1].argmax(1)
    if hands.turn >= TURNS:
        return cards
    live = hands.held.any(1) | hands.on_table
    (asked,) = (~_all_alike(hands, live, cards) & ~_settled(hands, live)).nonzero()
    if len(asked):
        _, first, same_as = np.unique(_knowledge(hands, asked), return_index=True, return_inverse=True)
        cards[asked] = best_cards(network, hands, asked[first])[same_as]
    return cards


def _knowledge(hands: Hands, rows: Array) -> Array:
    """A string of bytes for each of these tables, equal where the same seat is to move and has seen the same."""
    own = rows, hands.seat[rows]
    sets = [hands.held[own], hands.passed[own], hands.received[own], hands.played[rows].reshape(len(rows), -1)]
    known = [np.packbits(np.concatenate(sets, axis=1), axis=1), hands.fell_in[rows], hands.seat[rows, None]]
    packed = np.concatenate(known, axis=1, dtype=np.uint8, casting="unsafe")
    return packed.view(f"V{packed.shape[1]}")[:, 0]


def _all_alike(hands: Hands, live: Array, highest: Array) -> Array:
    """Where the legal cards are of one suit and score the same, and no other live card ranks between them."""
    lowest, legal, rules = hands.legal.argmax(1), hands.legal, hands.rules
    between = (_ABOVE[lowest] > _ABOVE[highest]) & live & ~legal
    unlike = legal & ((rules.penalty != rules.penalty[hands.tables, highest, None]) | rules.is_bonus)
    alike = (NUMPY.suit_of[lowest] == NUMPY.suit_of[highest]) & ~(between | unlike).any(1)
    return alike | (lowest == highest)


def _settled(hands: Hands, live: Array) -> Array:
    """Where no card is left that scores, or one seat takes every trick that is left whatever is played."""
    taker = np.where(hands.holder == NONE, hands.seat, hands.holder)
    own = hands.held[hands.tables, taker] | NUMPY.one_hot(hands.best, DECK_SIZE)
    beats_it = (NUMPY.floats(own).dot(_ABOVE) > 0) & live & ~own & ~hands.on_table
    scores = live & ((hands.rules.penalty > 0) | hands.rules.is_bonus)
    return ~(beats_it.any(1) & scores.any(1)) & (hands.cards_played >= 0)
