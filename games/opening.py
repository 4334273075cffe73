"""Ways for a player to get a table. Each returns the table's id."""

from accounts.identity import Identity
from accounts.models import Player
from accounts.standing import require_not_barred
from games.writing import new_secret, open_table
from hearts.levels import STAND_IN, Level
from hearts.rules import Rules
from hearts.table.commands import Occupant, Open
from hearts.table.policy import Kind, Pace
from web.limits import Limit

NEW_TABLES = Limit("tables", "120/hour", "You have opened too many tables. Finish one, or try again in an hour.")
NEW_TABLES_OF_CLIENT = Limit(
    "client-tables", "1200/hour", "Too many tables have been opened from your network. Try again in an hour."
)


def require_may_open(asker: Identity[Player] | Player) -> None:
    player = asker if isinstance(asker, Player) else asker.player
    require_not_barred(player.id)
    NEW_TABLES.count(player.id)
    NEW_TABLES_OF_CLIENT.count(asker.client)


def open_solo(player: Player, rules: Rules, levels: tuple[Level, Level, Level] = (STAND_IN,) * 3) -> str:
    """The player sits South. `levels` are the bots to their left, across and to their right."""
    left, across, right = levels
    return _open(player, "solo", rules, None, (across, right, player.id, left))


def open_for_people(player: Player, rules: Rules, pace: Pace, *, public: bool, bots: Level | None = None) -> str:
    """A table that waits for others; or, given `bots`, one that starts at once with bots that newcomers replace."""
    return _open(player, "public" if public else "private", rules, pace, (bots, bots, player.id, bots))


def _open(host: Player, kind: Kind, rules: Rules, pace: Pace | None, seats: tuple[Occupant, ...]) -> str:
    require_may_open(host)
    return open_table(Open(kind=kind, rules=rules, pace=pace, host=host.id, seats=seats, secret=new_secret()))
