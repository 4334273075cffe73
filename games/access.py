"""Who is at the other end of a table's page or socket, and whether they may see the table."""

from collections.abc import Sequence
from datetime import UTC, tzinfo
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from accounts.identity import former_guests_of_each, players_of
from accounts.models import Bar, Player
from accounts.standing import bars_on_each, blocked_by_each, explain
from games import log
from games.seat_links import holds_seat, lender_at, takes_part
from hearts.refusal import Refusal
from hearts.table.state import State
from web.zones import zone_of


class Visitor(NamedTuple):
    player: int | None = None
    guest: bool = True
    muted: Bar | None = None
    blocked: frozenset[int] = frozenset()
    watches_any: bool = False
    # The ids under which a finished table's log may know them, such as the guests that they once were.
    former: tuple[int, ...] = ()
    # The guest whose seat link to this table they have opened.
    lender: "Visitor | None" = None
    zone: tzinfo = UTC

    @staticmethod
    def of(request: HttpRequest, table: str) -> "Visitor":
        """Refuses someone who is suspended."""
        (visitor,) = Visitor.of_each([request], [table])
        if isinstance(visitor, Refusal):
            raise visitor
        return visitor

    @staticmethod
    def of_each(requests: Sequence[HttpRequest], tables: Sequence[str]) -> list["Visitor | Refusal"]:
        players, lenders = players_of(requests), list(map(lender_at, requests, tables))
        ids = [player.id for player in players if player] + [lender for lender in lenders if lender]
        bars, blocked, former = bars_on_each(ids), blocked_by_each(ids), former_guests_of_each(ids)

        def visitor(request: HttpRequest, table: str, player: Player | None, lender: int | None) -> Visitor | Refusal:
            zone, suspension = zone_of(request.COOKIES), None
            found = Visitor(zone=zone)
            if player:
                id, staff = player.id, request.user.is_staff and request.user.has_perm("games.watch_any_table")
                muted, suspension = bars[id].get(Bar.From.CHAT), bars[id].get(Bar.From.SITE)
                found = Visitor(id, player.is_guest, muted, frozenset(blocked[id]), staff, tuple(former[id]), zone=zone)
            if lender:
                # A loan is no way round the sanctions of either.
                muted = found.muted or bars[lender].get(Bar.From.CHAT)
                found = found._replace(lender=Visitor(lender, True, muted, found.blocked | blocked[lender], zone=zone))
                if holds_seat(lender, log.load(table)):
                    suspension = suspension or bars[lender].get(Bar.From.SITE)
            return Refusal("suspended", explain(suspension, zone)) if suspension else found

        return list(map(visitor, requests, tables, players, lenders))

    def at(self, state: State) -> "Visitor":
        """Who they are at the table as it stands: the lender while the loan lasts, and otherwise themselves."""
        lender = self.lender
        if lender is None or lender.player is None or takes_part(self.player, state) or self.player in state.barred:
            return self
        return lender if holds_seat(lender.player, state) else self._replace(former=(*self.former, lender.player))

    @property
    def ids(self) -> tuple[int | None, int | None]:
        """The players whose rights decide the visitor's: their own, and the lender's."""
        return self.player, self.lender.player if self.lender else None

    def require_not_muted(self) -> None:
        if self.muted and self.muted.until > timezone.now():
            raise Refusal("barred", explain(self.muted, self.zone))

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
            raise Refusal("forbidden", "This game belongs to a player who is not signed in on this browser.")
