"""Who is at the other end of a page or socket, and whether they may see a table."""

from typing import NamedTuple, Self

from django.http import HttpRequest

from accounts.identity import player_of
from accounts.models import Bar
from accounts.standing import bars_on, blocked_by, explain
from hearts.refusal import Refusal
from hearts.table.state import State


class Visitor(NamedTuple):
    player: int | None = None
    guest: bool = True
    muted: Bar | None = None
    blocked: frozenset[int] = frozenset()
    watches_any: bool = False
    # The guests that they once were, under whose ids a finished table's log still knows them.
    former: tuple[int, ...] = ()

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """Refuses someone who is suspended."""
        player = player_of(request)
        if player is None:
            return cls()
        bars = bars_on(player.id)
        if Bar.From.SITE in bars:
            raise Refusal("suspended", explain(bars[Bar.From.SITE]))
        watches_any = request.user.is_staff and request.user.has_perm("games.watch_any_table")
        former = tuple(player.former_guests.values_list("id", flat=True))
        return cls(player.id, player.is_guest, bars.get(Bar.From.CHAT), blocked_by(player.id), watches_any, former)

    def seat_at(self, state: State) -> int | None:
        seat = state.seat_of(self.player)
        if seat is None and state.over:
            return next((number for number, one in enumerate(state.seats) if one.player in self.former), None)
        return seat

    def require_may_see(self, state: State) -> None:
        """Whoever passes sees their own seat's cards, if they have a seat, and otherwise only public ones."""
        if state.policy.spectators or (self.watches_any and state.opened.table_kind == "solo"):
            return
        if {self.player, *self.former}.isdisjoint([*state.people, *(gone.player for gone in state.departures)]):
            raise Refusal("forbidden", "This game is someone else's, and can't be watched.")
