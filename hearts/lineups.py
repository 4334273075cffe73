"""Who made each pass and played each trick of a hand, by name."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, Self, TypeAlias

import msgspec

from hearts.hand import Hand
from hearts.levels import Level


class Sitter(msgspec.Struct, frozen=True):
    """Who has a seat: a person (by today's id, if they were a guest who has since signed in), a bot, or a name."""

    name: str
    player: int | None = None
    level: Level | None = None
    deleted: bool = False


Lineup: TypeAlias = tuple[Sitter, ...]  # by seat


class Lineups(msgspec.Struct, frozen=True):
    """A seat plays one card to a trick, so a line-up for each trick says exactly whose every card is."""

    rounds: tuple[Lineup, ...]  # the pass, then each trick

    @classmethod
    def of(cls, hand: Hand, rounds: Sequence[Lineup]) -> Self:
        """A hold hand has no pass, so it begins with those who played its first trick."""
        held = hand.direction == "hold" and len(rounds) > 1
        return cls((rounds[1] if held else rounds[0], *rounds[1:]))

    def at(self, played: int | None) -> Lineup:
        """Those who played the trick that is on after `played` cards; with None, those who passed."""
        return self.rounds[0 if played is None else min(played // len(self.rounds[0]) + 1, len(self.rounds) - 1)]

    def in_seat(self, seat: int) -> tuple[Sitter, ...]:
        """Everyone who moved from this seat, in order."""
        return tuple(dict.fromkeys(lineup[seat] for lineup in self.rounds))


class NameChange(NamedTuple):
    """In a written record, those who play from this trick on. Trick 0 is the pass."""

    hand: int
    trick: int
    players: tuple[str, ...]


def written_lineups(hands: Iterable[Hand], players: Sequence[str], changes: Iterable[NameChange]) -> Iterator[Lineups]:
    """For each hand of a record. Seats that it does not name go by the compass."""
    lineup = tuple(map(Sitter, players))
    changed = {(hand, trick): tuple(map(Sitter, names)) for hand, trick, names in changes}
    for number, hand in enumerate(hands, 1):
        rounds, lineup = [], lineup or tuple(map(Sitter, hand.rules.seat_names))
        for trick in range(1 + ceil(len(hand.plays) / hand.rules.seats)):
            lineup = changed.get((number, trick), lineup)
            rounds.append(lineup)
        yield Lineups.of(hand, rounds)


def in_sentence(text: str) -> str:
    """A user's text, for plain text. What runs from right to left is isolated, and so reorders nothing around it."""
    leftward = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\u2068{text}\u2069" if leftward else text
