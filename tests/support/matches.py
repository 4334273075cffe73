"""Matches played straight through the write path, for tests that need a log and no server."""

import random

from games import log
from games.writing import open_table, submit
from hearts.rules import Rules
from hearts.table import commands as c
from hearts.table.secrecy import prompt_for


def lowest_cards(view, level=None):
    return view.legal[: 3 if view.ask == "pass" else 1]


def open_match(kind, seats, rules=None, seed=0, **options):
    """`seats` holds players' ids, bots' levels or None. The deals follow from `seed`."""
    host = next((seat for seat in seats if isinstance(seat, int)), None)
    secret = random.Random(seed).randbytes(32).hex()
    opening = {"kind": kind, "rules": rules or Rules(target=25), "seats": tuple(seats), "host": host, "secret": secret}
    return open_table(c.Open(**opening | options))


def next_command(state, choose=lowest_cards):
    """A command that moves the match on, and the player who gives it."""
    if state.bot_to_move() is not None:
        return c.PlayBots(choose), None
    seat = prompt_for(state, None).waiting_for[0]
    player, hand = state.seats[seat].player, state.hand
    if hand is None:
        return c.Ready(state.number), player
    cards = choose(hand.view(seat, state.totals), "master")
    return (c.Pass(state.number, cards) if hand.passing else c.Play(state.number, len(hand.plays), cards[0])), player


def play_on(table, until=lambda state: state.over, choose=lowest_cards):
    """Move for people and bots alike, with `choose(view, level)`, and return the state."""
    state = log.load(table)
    while not until(state):
        state = submit(table, *next_command(state, choose))
    return state
