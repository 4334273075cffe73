"""A live table as the lobby and the home page list it."""

from typing import NamedTuple, cast

from accounts.models import Player
from games.models import Sitting, Table
from hearts.levels import Level
from hearts.messages import Message
from hearts.table.policy import policy_of
from words.game import LEVEL_NAMES
from words.marking import phrase

_PACES = {"fast": phrase("Fast pace"), "normal": phrase("Normal pace"), "relaxed": phrase("Relaxed pace")}


class ListedSeat(NamedTuple):
    player: Player | None
    otherwise: Message = phrase("Free seat")


class Listing(NamedTuple):
    table: Table
    badge: Message | None
    pace: Message | None  # None with no clock
    seats: list[ListedSeat]


def listing_of(table: Table) -> Listing:
    """Give a table from `with_sittings`, and this makes no query."""
    seated = {each.seat: _seat(each) for each in table.sittings.all() if each.role == Sitting.Role.SEATED}
    seats = [seated.get(seat, ListedSeat(None)) for seat in table.rules.seat_numbers]
    return Listing(table, policy_of(table.kind).badge, _PACES.get(table.pace), seats)


def _seat(sitting: Sitting) -> ListedSeat:
    if sitting.player:
        return ListedSeat(sitting.player)
    return ListedSeat(None, phrase("{level} bot", level=LEVEL_NAMES[cast(Level, sitting.level)]))
