"""Ways for a player to get a table. Each returns the table's id."""

from django.db import transaction

from accounts.models import Player
from accounts.standing import require_not_barred
from games import log
from games.models import Sitting
from games.writing import new_secret, new_table_id, open_table, submit
from hearts.levels import STAND_IN, Level
from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table.commands import Occupant, OfferRematch, Open, Sit
from hearts.table.policy import Kind, Pace
from web.limits import Limit

NEW_TABLES = Limit("tables", "120/hour", "You have opened too many tables. Finish one, or try again in an hour.")
NEW_TABLES_OF_CLIENT = Limit(
    "client-tables", "1200/hour", "Too many tables have been opened from your network. Try again in an hour."
)


def require_may_open(player: Player) -> None:
    require_not_barred(player.id)
    NEW_TABLES.count(player.id)
    NEW_TABLES_OF_CLIENT.count(player.client)


def open_solo(player: Player, rules: Rules, levels: tuple[Level, Level, Level] = (STAND_IN,) * 3) -> str:
    """The player sits South. `levels` are the bots to their left, across and to their right."""
    left, across, right = levels
    return _open(player, "solo", rules, None, (across, right, player.id, left))


def open_for_people(player: Player, rules: Rules, pace: Pace, *, public: bool, bots: Level | None = None) -> str:
    """A table that waits for others; or, given `bots`, one that starts at once with bots that newcomers replace."""
    return _open(player, "public" if public else "private", rules, pace, (bots, bots, player.id, bots))


def rematch(table: str, player: Player, level: Level | None = None) -> str:
    """The first to ask opens the next table, with the same rules and bots. The others get their old seats there."""
    state = log.load(table)
    sitting = Sitting.objects.filter(table_id=table, player=player, role=Sitting.Role.SEATED).first()
    if sitting is None or not state.over or not state.policy.rematch:
        raise Refusal("forbidden", "Only those who finished a match can ask for a rematch.")
    seats: list[Occupant] = [seat.level and (level or seat.level) for seat in state.seats]
    seats[sitting.seat] = player.id
    kind, pace = state.opened.table_kind, state.opened.pace
    if state.rematch is None:
        try:
            with transaction.atomic():
                offered = submit(table, OfferRematch(new_table_id())).rematch
                return _open(player, kind, state.rules, pace, tuple(seats), offered or "")
        except Refusal:
            state = log.load(table)
            if state.rematch is None:
                raise
    following = log.load(state.rematch)
    if following.over:
        return _open(player, kind, state.rules, pace, tuple(seats))
    if following.seat_of(player.id) is None and following.requested_by(player.id) is None:
        require_not_barred(player.id)
        submit(state.rematch, Sit(sitting.seat if sitting.seat in following.open_seats else None), player.id)
    return state.rematch


def _open(
    host: Player, kind: Kind, rules: Rules, pace: Pace | None, seats: tuple[Occupant, ...], table: str = ""
) -> str:
    require_may_open(host)
    return open_table(Open(kind=kind, rules=rules, pace=pace, host=host.id, seats=seats, secret=new_secret()), table)
