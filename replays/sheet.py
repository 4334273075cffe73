"""A replay's score sheet, whose columns are headed again wherever a seat changes hands."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from hearts.lineups import Sitter
from replays.played import PlayedHand


class Cell(NamedTuple):
    points: int
    moon: bool


class Row(NamedTuple):
    played: PlayedHand
    cells: list[list[Cell]]  # by seat, then as in the heading


class Section(NamedTuple):
    heading: list[tuple[Sitter, ...]]  # by seat
    rows: list[Row]


def sitters_by_seat(played: PlayedHand) -> list[tuple[Sitter, ...]]:
    return [played.lineups.in_seat(seat) for seat in played.hand.rules.seat_numbers]


def score_sheet(hands: Sequence[PlayedHand]) -> list[Section]:
    return [Section(heading, [*map(_row, run)]) for heading, run in groupby(hands, sitters_by_seat)]


def _row(played: PlayedHand) -> Row:
    def cells(seat: int) -> list[Cell]:
        shooter = played.scorers[seat] if seat == played.moon else None
        return [Cell(points, sitter == shooter) for sitter, points in played.points(seat).items()]

    return Row(played, [cells(seat) for seat in played.hand.rules.seat_numbers])
