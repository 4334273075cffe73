"""Matches played straight through the write path, for tests that need a log and no server."""

import random

from games import log
from games.writing import open_table, submit
from hearts.rules import Rules
from hearts.table import commands as c
from tests.support.hands import next_command


def lowest_cards(view, level=None):
    return view.legal[: 3 if view.ask == "pass" else 1]


def open_match(kind, seats, rules=None, seed=0, **options):
    """`seats` holds players' ids, bots' levels or None. The deals follow from `seed`."""
    host = next((seat for seat in seats if isinstance(seat, int)), None)
    secret = random.Random(seed).randbytes(32).hex()
    opening = {"kind": kind, "rules": rules or Rules(target=25), "seats": tuple(seats), "host": host, "secret": secret}
    return open_table(c.Open(**opening | options))


def play_on(table, until=lambda state: state.over, choose=lowest_cards):
    """Move for people and bots alike, with `choose(view, level)`, and return the state."""
    state = log.load(table)
    while not until(state):
        state = submit(table, *next_command(state, choose))
        log.remember(table, state)  # inside a test's transaction, no commit ever does
    return state
