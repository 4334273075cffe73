"""The ladders. They are few, so that a small server's players meet."""

from typing import NamedTuple

from hearts.messages import Message
from hearts.refusal import Refusal
from hearts.rules import PRESETS, Rules
from hearts.table.policy import kinds_where
from words.marking import phrase
from words.saying import in_english

RATED_KINDS = kinds_where(lambda policy: policy.rated)


class Ladder(NamedTuple):
    key: str  # also the name of its preset
    title: Message
    summary: Message

    @property
    def name(self) -> str:
        """In English, for the API and the admin."""
        return in_english(self.title)

    @property
    def rules(self) -> Rules:
        return PRESETS[self.key]


LADDERS = {
    "standard": Ladder("standard", phrase("Standard"), phrase("Each heart is 1 point, and the queen of spades 13.")),
    "omnibus": Ladder(
        "omnibus", phrase("Omnibus"), phrase("As Standard, but the jack of diamonds takes 10 points off.")
    ),
}


def ladder_named(name: str) -> Ladder:
    if ladder := LADDERS.get(name.strip().lower()):
        return ladder
    raise Refusal("ladder", "There is no such ladder. The ladders are {ladders}.", ladders=tuple(LADDERS))
