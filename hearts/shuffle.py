"""Provably fair deals: a committed hash chain, and an unbiased shuffle that anyone can repeat.

Links are SHA-256 digests in hex. Link `n - 1` is the hash of link `n`'s bytes, so revealing one says nothing of the
next. Link 0 is the head, published when the table opens; hand `n` is shuffled from link `n`.
"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from hearts.cards import DECK, SEATS, Cards, in_order

CHAIN_LENGTH = 1000


def chain_link(secret: str, number: int) -> str:
    link = bytes.fromhex(secret)
    for _ in range(CHAIN_LENGTH + 1 - number):
        link = sha256(link).digest()
    return link.hex()


def shuffled_deal(link: str, values: Sequence[str] = ()) -> tuple[Cards, ...]:
    """Four hands from a link and the browsers' values: Fisher-Yates from the top, then 13 cards each from North."""
    stream, deck = _random_bytes(":".join([link, *values])), list(DECK)
    for top in range(51, 0, -1):
        # Bytes past the last whole multiple would favour low cards.
        usable = 256 - 256 % (top + 1)
        other = next(byte for byte in stream if byte < usable) % (top + 1)
        deck[top], deck[other] = deck[other], deck[top]
    return tuple(in_order(deck[13 * seat : 13 * seat + 13]) for seat in SEATS)


def _random_bytes(seed: str) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{seed}:{block}".encode()).digest()
