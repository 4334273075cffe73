"""The array library that a batch lives in. The code uses only what numpy and torch both have, under the same names."""

from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from bots.features import DECK_SIZE, SEAT_COUNT, SUIT_SIZE

Array: TypeAlias = Any  # a numpy array or a torch tensor
NONE = -1  # no card, suit or seat


class Arrays:
    """A library and a device. Constants are made once, here, since a CUDA graph can't copy them to the GPU."""

    def __init__(self, library: ModuleType, device: object) -> None:
        self.library, self.device = library, device
        self.cards: Array = self.count_to(DECK_SIZE)
        self.seats: Array = self.count_to(SEAT_COUNT)
        self.suit_of: Array = self.cards // SUIT_SIZE

    def of(self, values: object) -> Array:
        """Nested lists as an array."""
        return self.library.asarray(values, device=self.device)

    def count_to(self, stop: int) -> Array:
        return self.library.arange(stop, device=self.device)

    def zeros(self, *shape: int) -> Array:
        return self.library.zeros(shape, dtype=self.library.float32, device=self.device)

    def empty_sets(self, *shape: int) -> Array:
        return self.library.zeros(shape, dtype=self.library.bool, device=self.device)

    def floats(self, values: Array) -> Array:
        return self.library.asarray(values, dtype=self.library.float32)

    def one_hot(self, index: Array, size: int) -> Array:
        """Blank for NONE. Unlike torch's own, it never waits for the GPU."""
        return index[..., None] == self.cards[:size]

    def clockwise(self, seat: Array) -> Array:
        """Every seat, starting at `seat`."""
        return (seat[..., None] + self.seats) % SEAT_COUNT

    def first(self, sets: Array) -> Array:
        """The lowest member of each row's set."""
        return self.library.asarray(sets, dtype=self.library.uint8).argmax(1)


NUMPY = Arrays(np, "cpu")
