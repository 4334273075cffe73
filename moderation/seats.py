"""Who has had each seat of a table, and the points that each of them took."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from accounts.identity import players_by_id
from accounts.models import Player
from hearts.cards import SEAT_NAMES
from hearts.levels import Level
from hearts.table import events as e
from hearts.table.occupancy import NOBODY, Occupant, occupancy


@dataclass
class Part:
    """One person's or bot's part in a seat. A hand counts for whoever was dealt it."""

    player: Player | None
    level: Level | None
    hands: int = 0
    points: int = 0
    left: e.LeaveReason | None = None
    won: bool = False


@dataclass
class Seat:
    name: str
    parts: dict[Player | Level | None, Part] = field(default_factory=dict)  # in the order in which they came
    total: int = 0


def seats_of(log: Sequence[e.Entry]) -> list[Seat]:
    """Someone who got up again before the first deal had no part."""
    steps = list(occupancy(log))
    people = players_by_id(one.player for _, seated in steps for one in seated if one.player)
    seats = [Seat(name) for name in SEAT_NAMES]

    def part(seat: int, occupant: Occupant) -> Part:
        player = people[occupant.player] if occupant.player else None
        return seats[seat].parts.setdefault(player or occupant.level, Part(player, occupant.level))

    dealt: list[Part] = []
    seated = NOBODY
    for entry, seated in steps:
        match event := entry.event:
            case e.HandDealt():
                dealt = [part(seat, occupant) for seat, occupant in enumerate(seated)]
                for one in dealt:
                    one.left = None
            case e.HandEnded():
                for seat, one, score, total in zip(seats, dealt, event.scores, event.totals, strict=True):
                    one.hands, one.points, seat.total = one.hands + 1, one.points + score, total
            case e.SeatLeft():
                part(event.seat, Occupant(event.player)).left = event.reason
            case e.MatchEnded():
                for number in event.winners:
                    part(number, seated[number]).won = True
    for number, occupant in enumerate(seated):
        if occupant != Occupant():
            part(number, occupant).left = None
    return seats
