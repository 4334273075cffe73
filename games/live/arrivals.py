"""Who is behind each new socket, and its table's room. A crowd that arrives together shares its queries."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth import get_user
from django.http import HttpRequest

from accounts.sessions import open_sessions, session_keys
from games import log
from games.access import Visitor
from games.live.batches import Batches
from games.live.rooms import Room, rooms
from hearts.refusal import Refusal
from hearts.table.events import Entry
from web.threads import DatabaseThreads


class Knock(NamedTuple):
    cookies: dict[str, str]
    table: str


class Arrival(NamedTuple):
    visitor: Visitor
    room: Room
    missed: list[Entry]  # by a room that was already open


def identify(knocks: Sequence[Knock]) -> list[Visitor | Refusal]:
    """The holders of these cookies, read afresh."""
    requests = [HttpRequest() for _ in knocks]
    sessions = open_sessions([session_keys(knock.cookies) for knock in knocks])
    for request, knock, session in zip(requests, knocks, sessions, strict=True):
        request.COOKIES, request.session = knock.cookies, session
        request.user = get_user(request)
    return Visitor.of_each(requests, [knock.table for knock in knocks])


def _receive(knocks: list[Knock]) -> list[Arrival | Refusal]:
    tables = {knock.table for knock in knocks}
    known = {table: room for table in tables if (room := rooms.get(table))}
    missed = {table: log.read(table, room.state.seq) for table, room in known.items()}
    found = known | Room.read_each(tables - known.keys())
    outcomes: list[Arrival | Refusal] = []
    for (_, table), visitor in zip(knocks, identify(knocks), strict=True):
        if isinstance(visitor, Refusal):
            outcomes.append(visitor)
        else:
            outcomes.append(Arrival(visitor, found[table], missed.get(table, [])) if table in found else log.no_table())
    return outcomes


# One thread of their own and small batches, so that a crowd arriving can't starve the tables in play.
_greeter = DatabaseThreads(1, "greeter")
arrivals: Batches[Knock, Arrival] = Batches(lambda knocks: _greeter.run(_receive, knocks), most=50)
