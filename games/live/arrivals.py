"""Who is behind each new socket, and its table's room. A crowd that arrives together shares its queries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib.auth import get_user
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from games import log
from games.access import Visitor
from games.live.batches import Batches
from games.live.rooms import Room, rooms
from hearts.refusal import Refusal
from hearts.table.events import Entry
from web.threads import DatabaseThreads


class Knock(NamedTuple):
    session_key: str
    table: str


class Arrival(NamedTuple):
    visitor: Visitor
    room: Room
    missed: list[Entry]  # by a room that was already open


class SessionStore(db.SessionStore):
    """A session whose row is at hand. Django salts the signature with the class's name, so it keeps that."""

    def __init__(self, key: str, stored: str | None) -> None:
        super().__init__(None if stored is None else key)
        self._stored = stored

    def load(self) -> dict[str, Any]:
        return self.decode(self._stored) if self._stored else {}


def identify(session_keys: Sequence[str]) -> list[Visitor | Refusal]:
    """The holders of these sessions, read afresh."""
    sessions = Session.objects.filter(pk__in=filter(str.isalnum, session_keys), expire_date__gt=timezone.now())
    stored = dict(sessions.values_list("pk", "session_data"))
    requests = [HttpRequest() for _ in session_keys]
    for request, key in zip(requests, session_keys, strict=True):
        request.session = SessionStore(key, stored.get(key))
        request.user = get_user(request)
    return Visitor.of_each(requests)


def _receive(knocks: list[Knock]) -> list[Arrival | Refusal]:
    tables = {knock.table for knock in knocks}
    known = {table: room for table in tables if (room := rooms.get(table))}
    missed = {table: log.read(table, room.state.seq) for table, room in known.items()}
    found = known | Room.read_each(tables - known.keys())
    outcomes: list[Arrival | Refusal] = []
    for (_, table), visitor in zip(knocks, identify([knock.session_key for knock in knocks]), strict=True):
        if isinstance(visitor, Refusal):
            outcomes.append(visitor)
        else:
            outcomes.append(Arrival(visitor, found[table], missed.get(table, [])) if table in found else log.no_table())
    return outcomes


# One thread of their own and small batches, so that a crowd arriving can't starve the tables in play.
_greeter = DatabaseThreads(1, "greeter")
arrivals: Batches[Knock, Arrival] = Batches(lambda knocks: _greeter.run(_receive, knocks), most=50)
