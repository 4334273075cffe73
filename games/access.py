"""Who is at the other end of a page or socket, and whether they may see a table."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from django.http import HttpRequest

from accounts.identity import former_guests_of_each, players_of
from accounts.models import Bar, Player
from accounts.standing import bars_on_each, blocked_by_each, explain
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
        (visitor,) = cls.of_each([request])
        if isinstance(visitor, Refusal):
            raise visitor
        return visitor

    @classmethod
    def of_each(cls, requests: Sequence[HttpRequest]) -> list[Self | Refusal]:
        players = players_of(requests)
        ids = [player.id for player in players if player]
        bars, blocked, former = bars_on_each(ids), blocked_by_each(ids), former_guests_of_each(ids)

        def visitor(request: HttpRequest, player: Player) -> Self | Refusal:
            id = player.id
            if suspension := bars[id].get(Bar.From.SITE):
                return Refusal("suspended", explain(suspension))
            watches_any = request.user.is_staff and request.user.has_perm("games.watch_any_table")
            muted = bars[id].get(Bar.From.CHAT)
            return cls(id, player.is_guest, muted, frozenset(blocked[id]), watches_any, tuple(former[id]))

        return [visitor(request, one) if one else cls() for request, one in zip(requests, players, strict=True)]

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
