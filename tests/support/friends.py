"""A table of four people, dealt from a seed and wound on to a chosen position, for one of them to open in a browser."""

import random
from itertools import count

from games import log
from hearts.rules import Rules
from hearts.table import commands as c
from hearts.table.decide import decide, decide_opening
from tests.support import people
from tests.support.matches import lowest_cards, next_command, open_match, play_on

NAMES = ("Ada", "Ben", "Cy", "Dee")
SOUTH = 2


def passing(state):
    return state.hand is not None


def to_play(seat=SOUTH, *, tricks=1, choices=2):
    """A position, after this many tricks, where `seat` may choose among at least so many cards but not all."""

    def reached(state):
        hand = state.hand
        if hand is None or len(hand.plays) < state.rules.seats * tricks or hand.passing or hand.to_move != (seat,):
            return False
        return choices <= len(hand.legal(seat)) < len(hand.held[seat])

    return reached


def seed_for(until, rules, choose=lowest_cards):
    """The first seed whose first hand reaches the position."""
    for seed in count():
        secret = random.Random(seed).randbytes(32).hex()
        state = decide_opening(c.Open(kind="private", rules=rules, seats=(1, 2, 3, 4), secret=secret), 0).state
        while not until(state) and not state.hands_played:
            command, player = next_command(state, choose)
            state = decide(state, command, 0, player).state
        if until(state):
            return seed
    raise AssertionError("unreachable")


class Friends:
    def __init__(
        self, server, connect, until=passing, *, kind="private", pace="untimed", rules=None, choose=lowest_cards
    ):
        rules = rules or Rules(target=25)
        self.server, self.connect, self.sockets = server, connect, {}
        self.people = [people.guest(name) for name in NAMES]
        self.table = open_match(kind, [one.id for one in self.people], rules, seed_for(until, rules, choose), pace=pace)
        play_on(self.table, until, choose)

    @property
    def state(self):
        return log.load(self.table)

    def open(self, table_page, seat=SOUTH):
        return table_page.open(self.server, self.table, self.people[seat])

    def socket(self, seat):
        if seat not in self.sockets:
            self.sockets[seat] = self.connect(self.server.url, self.table, self.people[seat])
        return self.sockets[seat]

    def move(self, seat):
        """That seat's lowest cards, through a socket of its own."""
        socket, seq = self.socket(seat), self.state.seq
        socket.until(lambda: socket.seq >= seq)
        assert socket.move()["type"] == "ack"

    def play_round_to(self, seat=SOUTH):
        while seat not in (to_move := self.state.hand.to_move):
            self.move(to_move[0])

    def events(self, kind):
        return [entry.event for entry in log.read(self.table, 0) if isinstance(entry.event, kind)]
