"""Who has a forming table open. With no clock running yet, nothing else would tell that someone has gone."""

from collections.abc import Iterable

from games.live.protocol import Presence
from hearts.table.commands import NoteAttendance
from hearts.table.state import State

ROLL_CALL = 2  # seconds between one process's reports of who is there
ABSENT_AFTER = 3 * ROLL_CALL  # long enough for a reload
# A socket that dies without closing is noticed within 50 s, so a host's role passes on within two minutes.
AWAY_AFTER = 45
MOST_ONLOOKERS = 10


class Attendance:
    """Times are seconds on a monotonic clock."""

    def __init__(self) -> None:
        self._seen: dict[int, float] = {}

    def note(self, players: Iterable[int], now: float) -> None:
        """These players have a socket open, in this process or another."""
        self._seen.update(dict.fromkeys(players, now))

    def review(self, state: State, now: float) -> tuple[Presence, NoteAttendance | None]:
        """What to show of who is there, and what the log has yet to be told."""
        # Someone seated but not yet seen gets the same time to show up as someone who has only just left.
        expected = {seat.player: now for seat in state.seats if seat.player is not None and not seat.away}
        kept = {player: at for player, at in self._seen.items() if player in expected or now - at <= ABSENT_AFTER}
        self._seen = expected | kept
        here = [player for player, at in self._seen.items() if now - at <= ABSENT_AFTER]
        absent = tuple(player for player in state.people if player not in here)
        onlookers = tuple(sorted(set(here).difference(state.people, state.barred)))
        gone = tuple(player for player in expected if now - self._seen[player] > AWAY_AFTER)
        back = tuple(player for player in state.people if player in here and player not in expected)
        return Presence(absent, onlookers[:MOST_ONLOOKERS]), NoteAttendance(gone, back) if gone or back else None
