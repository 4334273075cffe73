"""What a table's events add up to. It holds every hidden card, so it never leaves the server."""

from typing import Literal, TypeAlias

import msgspec

from hearts.cards import SEATS
from hearts.hand import Hand
from hearts.levels import Level
from hearts.rules import Rules
from hearts.scoring import Scores
from hearts.table.events import Entry, LeaveReason, MatchRated, TableOpened
from hearts.table.policy import POLICIES, Policy

Status: TypeAlias = Literal["forming", "playing", "finished", "closed"]


class Seat(msgspec.Struct, frozen=True):
    player: int | None = None
    level: Level | None = None
    newcomer: int | None = None
    ready: bool = False
    value: str = ""
    late: bool = False  # time has run out on the current move
    away: bool = False
    strikes: int = 0  # time-outs in a row
    missed: int = 0  # cards that a stand-in has played for this person

    @property
    def empty(self) -> bool:
        return self.player is None and self.level is None

    @property
    def present(self) -> bool:
        return self.player is not None and not self.away


class Departure(msgspec.Struct, frozen=True):
    seat: int
    player: int
    reason: LeaveReason


class State(msgspec.Struct, frozen=True, kw_only=True):
    opened: TableOpened
    opened_at: float
    totals: Scores
    # When the current wait began: after the last move, once browsers have had time to show it.
    since: float
    seq: int = 1
    status: Status = "forming"
    seats: tuple[Seat, ...] = (Seat(),) * 4
    departures: tuple[Departure, ...] = ()
    barred: tuple[int, ...] = ()
    hand: Hand | None = None  # None before the first deal and between hands
    hands_played: int = 0
    winners: tuple[int, ...] = ()
    ended_at: float | None = None
    paused: bool = False
    voided: bool = False
    rating: MatchRated | None = None
    refunded: bool = False
    rematch: str | None = None
    # The log without the moves of earlier hands: all that a browser needs to draw the table.
    digest: tuple[Entry, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.opened.rules

    @property
    def policy(self) -> Policy:
        return POLICIES[self.opened.table_kind]

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def number(self) -> int:
        """The hand in play, or the next to be dealt."""
        return self.hands_played + 1

    @property
    def people(self) -> list[int]:
        return [seat.player for seat in self.seats if seat.player is not None]

    @property
    def host(self) -> int | None:
        people = self.people
        return self.opened.host if self.opened.host in people or not people else people[0]

    @property
    def attended(self) -> bool:
        return any(seat.present or seat.newcomer is not None for seat in self.seats)

    @property
    def stopped(self) -> bool:
        """Nobody is there, so the bots and the clocks rest."""
        return self.policy.patience is not None and not self.attended

    @property
    def running(self) -> bool:
        return self.status == "playing" and not self.paused and not self.stopped

    @property
    def open_seats(self) -> list[int]:
        """Where someone new could sit: empty seats first, then bots'."""
        if self.over or not self.policy.newcomers:
            return []
        free = [n for n, seat in enumerate(self.seats) if seat.player is None and seat.newcomer is None]
        return sorted(free, key=lambda n: not self.seats[n].empty)

    @property
    def contenders(self) -> list[int]:
        """The seats that can still win: in a rated match, not those whose player has quit."""
        given_up = {departure.seat for departure in self.departures} if self.policy.rated else set()
        return [seat for seat in SEATS if seat not in given_up]

    @property
    def hands_open(self) -> int:
        """How many hands may be seen with every card face up. An imported record hides nothing."""
        return len(self.opened.script) if self.policy.source == "import" else self.hands_played

    def seat_of(self, player: int | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def requested_by(self, player: int | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if player is not None and seat.newcomer == player), None)

    def bot_to_move(self) -> int | None:
        """A seat whose move now falls to a bot."""
        if self.hand is not None and self.running:
            for number in self.hand.to_move:
                seat = self.seats[number]
                # With nobody else waiting, someone away loses turns only as fast as the clock takes them.
                if seat.player is None or seat.late or (seat.away and self.attended):
                    return number
        return None
