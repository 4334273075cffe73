"""The ladders. They are few, so that a small server's players meet."""

from typing import NamedTuple

from hearts.refusal import Refusal
from hearts.rules import PRESETS, Rules


class Ladder(NamedTuple):
    key: str  # also the name of its preset
    name: str
    summary: str

    @property
    def rules(self) -> Rules:
        return PRESETS[self.key]


LADDERS = {
    "standard": Ladder("standard", "Standard", "Each heart is 1 point, and the queen of spades 13."),
    "omnibus": Ladder("omnibus", "Omnibus", "As Standard, but the jack of diamonds takes 10 points off."),
}


def ladder_named(name: str) -> Ladder:
    if ladder := LADDERS.get(name.strip().lower()):
        return ladder
    raise Refusal("ladder", f"There is no such ladder. The ladders are {' and '.join(LADDERS)}.")
