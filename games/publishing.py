"""What follows a commit. All of it may be lost without harm: the log is the truth, and is asked again."""

from typing import NamedTuple

from games import broadcast, following, log, projections
from hearts.table.events import Entry
from hearts.table.state import State
from web.celery import enqueue


class Appended(NamedTuple):
    table: str
    before: State | None
    state: State
    entries: list[Entry]


def publish(changes: list[Appended]) -> None:
    for change in changes:
        log.remember(change.table, change.state)
    broadcast.announce(*(broadcast.NewEntries(change.table, change.entries) for change in changes if change.before))
    for table, state in {change.table: change.state for change in changes}.items():
        if state.bot_to_move() is not None:
            request_bot_turn(table)
    for change in changes:
        if projections.affected_by(change.entries):
            if change.state.policy.walk_in:
                broadcast.announce(broadcast.LobbyChanged())
            if following.is_ending(change.before, change.state):
                enqueue("games.following.follow_log")


def request_bot_turn(table: str) -> None:
    enqueue("games.tasks.play_bots", table)
