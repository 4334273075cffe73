"""What "Play now" offers a player, going by their latest games against bots."""

from itertools import takewhile
from typing import NamedTuple

from accounts.models import Player
from games.models import Sitting, Table
from hearts.levels import LEVELS, Level

LOOKED_BACK = 100  # games of any kind
LONGEST_RUN = 9


class Habit(NamedTuple):
    preset: str = "standard"
    level: Level = "casual"
    wins: int = 0  # in a row, at that level

    @property
    def step_up(self) -> Level | None:
        return LEVELS[LEVELS.index(self.level) + 1] if self.wins and self.level != LEVELS[-1] else None


def habit_of(player: Player | None) -> Habit:
    if player is None:
        return Habit()
    # Asked for solo tables directly, SQLite would walk through everybody's.
    latest = Sitting.objects.filter(player=player).order_by("-opened_at").values_list("table", "table__kind")
    ids = [table for table, kind in latest[:LOOKED_BACK] if kind == "solo"][:LONGEST_RUN]
    solo = list(Table.objects.filter(id__in=ids).order_by("-opened_at").prefetch_related("sittings"))
    if not solo:
        return Habit()
    level = _level(solo[0])
    finished = (table for table in solo if table.status == "finished")
    won = takewhile(lambda table: _level(table) == level and _won(table, player), finished)
    return Habit(solo[0].preset, level, len(list(won)))


def _level(table: Table) -> Level:
    """The middle one of the three bots'. A stand-in for a player who left does not count."""
    sittings = table.sittings.all()
    own = next(sitting.seat for sitting in sittings if sitting.player_id is not None)
    levels = [sitting.level for sitting in sittings if sitting.seat != own]
    return [level for level in LEVELS for _ in range(levels.count(level))][1]


def _won(table: Table, player: Player) -> bool:
    return any(sitting.won and sitting.player_id == player.id for sitting in table.sittings.all())
