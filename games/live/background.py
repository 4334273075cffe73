"""The loops of a web process: hearing news, making up for news that was lost, and sweeping deadlines."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any, assert_never

from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.models import Player
from games import broadcast, log, sweeper
from games.live import lobby_socket, metrics
from games.live.rooms import rooms
from games.live.sockets import connected
from games.models import ChatMessage
from web.threads import DatabaseThreads, readers

logger = logging.getLogger(__name__)

HEARTBEAT = 10  # seconds

_tasks: set[asyncio.Task[None]] = set()
_lobby_changed = asyncio.Event()


def start() -> None:
    broadcast.send_from(asyncio.get_running_loop())
    metrics.SOCKETS.set_function(lambda: len(connected))
    metrics.ROOMS.set_function(lambda: len(rooms))
    _spawn(_hear_news())
    _spawn(_repeat(_Sweeper().run, 0.5))
    _spawn(_repeat(_Auditor().run, 2))
    _spawn(_repeat(_keep_alive, 2))
    _spawn(_repeat(_tell_lobby, 0.5))


def _spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(_logged(work))
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _logged(work: Coroutine[Any, Any, None]) -> None:
    try:
        await work
    except DatabaseError as error:
        logger.warning("The database did not answer", extra={"error": str(error)})
    except Exception:
        logger.exception("Background work failed")


async def _repeat(work: Callable[[], Coroutine[Any, Any, None]], pause: float) -> None:
    while True:
        await _logged(work())
        await asyncio.sleep(pause)


async def _hear_news() -> None:
    async for batch in broadcast.listen():
        for news in batch:
            _act_on(news)


def _act_on(news: broadcast.News) -> None:
    match news:
        case broadcast.NewEntries(table, entries):
            if (room := rooms.get(table)) and entries[-1].seq > room.state.seq:
                _spawn(room.advance(entries))
        case broadcast.NewChat(table):
            if room := rooms.get(table):
                _spawn(room.refresh_chat())
        case broadcast.PlayerChanged(player):
            for room in rooms.values():
                if room.concerns(player):
                    _spawn(room.follow_player(player))
        case broadcast.Word(player, text):
            for room in rooms.values():
                if room.concerns(player):
                    _spawn(room.tell(player, text))
        case broadcast.LobbyChanged():
            _lobby_changed.set()
        case _:
            assert_never(news)


async def _tell_lobby() -> None:
    await _lobby_changed.wait()
    _lobby_changed.clear()
    for socket in list(lobby_socket.watchers):
        await socket.tell_changed()


async def _keep_alive() -> None:
    quiet_since = time.monotonic() - HEARTBEAT
    for socket in [socket for socket in connected if socket.last_sent < quiet_since]:
        await socket.keep_alive()


class _Sweeper:
    def __init__(self) -> None:
        self.thread = DatabaseThreads(1, "sweeper")
        self.interrupted = True  # a process that starts may be making up for one that died

    async def run(self) -> None:
        while await self.thread.run(self.sweep) == sweeper.BATCH:
            pass

    def sweep(self) -> int:
        interrupted, self.interrupted = self.interrupted, True
        swept = sweeper.sweep(time.time(), sweeper.take_pulse(time.time(), interrupted=interrupted))
        self.interrupted = False
        metrics.SWEPT.inc(swept)
        return swept


class _Auditor:
    """Pub/sub loses messages without a word, so the database is asked what the rooms have missed."""

    def __init__(self) -> None:
        self.since = timezone.now()

    async def run(self) -> None:
        started = timezone.now()
        if rooms:
            for table, seq in (await readers.run(log.latest_seqs, list(rooms))).items():
                if (room := rooms.get(table)) and seq > room.state.seq:
                    _spawn(room.catch_up())
            # A row is stamped a moment before it is committed.
            for news in await readers.run(_changes, self.since - timedelta(seconds=0.5)):
                _act_on(news)
        self.since = started


def _changes(since: datetime) -> list[broadcast.News]:
    players = Player.objects.filter(changed_at__gte=since).values_list("id", flat=True)
    tables = set(ChatMessage.objects.filter(at__gte=since).values_list("table", flat=True))
    return [*map(broadcast.PlayerChanged, players), *map(broadcast.NewChat, tables)]
