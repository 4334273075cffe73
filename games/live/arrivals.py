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


class SocketRequest(NamedTuple):
    cookies: dict[str, str]
    table: str


class Arrival(NamedTuple):
    visitor: Visitor
    room: Room
    missed: list[Entry]  # by a room that was already open


def identify(socket_requests: Sequence[SocketRequest]) -> list[Visitor | Refusal]:
    """The holders of these cookies, read afresh."""
    requests = [HttpRequest() for _ in socket_requests]
    sessions = open_sessions([session_keys(socket_request.cookies) for socket_request in socket_requests])
    for request, socket_request, session in zip(requests, socket_requests, sessions, strict=True):
        request.COOKIES, request.session = socket_request.cookies, session
        request.user = get_user(request)
    return Visitor.of_each(requests, [socket_request.table for socket_request in socket_requests])


def _receive(socket_requests: list[SocketRequest]) -> list[Arrival | Refusal]:
    tables = {socket_request.table for socket_request in socket_requests}
    known = {table: room for table in tables if (room := rooms.get(table))}
    missed = {table: log.read(table, room.state.seq) for table, room in known.items()}
    found = known | Room.read_each(tables - known.keys())
    outcomes: list[Arrival | Refusal] = []
    for (_, table), visitor in zip(socket_requests, identify(socket_requests), strict=True):
        if isinstance(visitor, Refusal):
            outcomes.append(visitor)
        else:
            outcomes.append(Arrival(visitor, found[table], missed.get(table, [])) if table in found else log.no_table())
    return outcomes


# One thread of their own and small batches, so that a crowd arriving can't starve the tables in play.
_greeter = DatabaseThreads(1, "greeter")
arrivals: Batches[SocketRequest, Arrival] = Batches(
    lambda socket_requests: _greeter.run(_receive, socket_requests), most=50
)
