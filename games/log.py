"""The event store, and this process's cache of the states that it adds up to.

Entries and states hold hidden cards. Whatever leaves the server goes through `hearts.table.secrecy`.
"""

import re
from collections.abc import Iterable, Sequence
from threading import Lock

import msgspec
from cachetools import TTLCache
from django.db import connection, transaction

from games.models import TABLE_ID_LENGTH
from hearts.refusal import Refusal
from hearts.table.apply import fold
from hearts.table.events import Entry, Event
from hearts.table.state import State

TABLE_ID = re.compile(f"[0-9A-Za-z]{{{TABLE_ID_LENGTH}}}")
ROWS_PER_STATEMENT = 1000

_decode = msgspec.json.Decoder(Event).decode
_states: TTLCache[str, State] = TTLCache(maxsize=5000, ttl=120)
_states_lock = Lock()


def read(table: str, after: int = 0) -> list[Entry]:
    if not TABLE_ID.fullmatch(table):
        return []
    # Plain SQL here and below: the ORM would double the cost of a move.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT seq, at, payload FROM games_event WHERE table_id=%s AND seq>%s ORDER BY seq", [table, after]
        )
        return [Entry(seq, at, _decode(payload)) for seq, at, payload in cursor.fetchall()]


def append(entries: Iterable[tuple[str, Entry]]) -> None:
    """Raises IntegrityError if another writer got there first. Only `games.writing` calls this."""
    rows = [
        (table, entry.seq, entry.event.__struct_config__.tag, msgspec.json.encode(entry.event).decode(), entry.at)
        for table, entry in entries
    ]
    rows.sort()  # so that two writers' batches can't deadlock
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            some = rows[start : start + ROWS_PER_STATEMENT]
            values = ",".join(["(%s,%s,%s,%s,%s)"] * len(some))
            sql = f"INSERT INTO games_event (table_id, seq, kind, payload, at) VALUES {values}"
            cursor.execute(sql, [value for row in some for value in row])


def latest_seqs(tables: Sequence[str]) -> dict[str, int]:
    # One JSON parameter, which is far quicker to bind than one for each table.
    unpack = "json_each" if connection.vendor == "sqlite" else "json_array_elements_text"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT value, (SELECT max(seq) FROM games_event WHERE table_id=value) FROM {unpack}(%s)",
            [msgspec.json.encode(tables).decode()],
        )
        return dict(cursor.fetchall())


def load(table: str) -> State:
    """The table as it stands, reading only the events that this process has not seen."""
    known = cached(table)
    entries = read(table, known.seq if known else 0)
    if not entries and known is None:
        raise no_table()
    state = fold(entries, known)
    # Inside a transaction, these events might yet be rolled back.
    transaction.on_commit(lambda: remember(table, state))
    return state


def no_table() -> Refusal:
    return Refusal("no_table", "There is no such table.")


def cached(table: str) -> State | None:
    with _states_lock:
        return _states.get(table)


def remember(table: str, state: State) -> None:
    with _states_lock:
        known = _states.get(table)
        if known is None or known.seq <= state.seq:
            _states[table] = state
