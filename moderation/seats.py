"""Who has had each seat of a table, and the points that each of them took, as its replay counts them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hearts.lineups import Sitter
from hearts.table import events as e
from hearts.table.state import State
from replays.played import named_ids, read_hands, sitters_by_id


@dataclass
class Part:
    """One person's or bot's part in a seat."""

    sitter: Sitter
    hands: int = 0
    points: int = 0
    left: e.LeaveReason | None = None
    won: bool = False


@dataclass
class Seat:
    name: str
    total: int
    parts: dict[Sitter, Part] = field(default_factory=dict)  # in the order in which they came

    def part_of(self, sitter: Sitter) -> Part:
        return self.parts.setdefault(sitter, Part(sitter))


def seats_of(log: Sequence[e.Entry], state: State) -> list[Seat]:
    """`state` is what `log` adds up to. A hand's points count once it is over."""
    people = sitters_by_id(named_ids(log))
    hands, seated = read_hands(log, people)
    seats = [Seat(name, total) for name, total in zip(state.rules.seat_names, state.totals, strict=True)]
    for played in hands[: state.hands_played]:
        for number, seat in enumerate(seats):
            for sitter, points in played.points(number).items():
                part = seat.part_of(sitter)
                part.hands, part.points = part.hands + 1, part.points + points
    for gone in (entry.event for entry in log if isinstance(entry.event, e.SeatLeft)):
        seats[gone.seat].part_of(people[gone.player]).left = gone.reason
    for number, sitter in enumerate(seated):
        if not state.seats[number].empty:
            part = seats[number].part_of(sitter)
            part.left, part.won = None, number in state.winners
    return seats
