"""From the queue to a table. Any number of processes may do this at once: a ticket can be claimed only once."""

import random
from collections import defaultdict
from threading import Lock

import msgspec
from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast

from accounts.models import Block
from games.writing import new_secret, new_table_id, open_table
from hearts.table.commands import Occupant, Open
from ranked import queue
from ranked.ladders import LADDERS
from ranked.pairing import Waiting, bots_for, pair
from ranked.standings import barred_players

PAUSE = 1  # seconds between one process's rounds
MOST_TABLES = 40  # that one request opens; the next request carries on


def read_queue(ladder: str, now: float) -> list[Waiting]:
    tickets = queue.waiting(now).filter(ladder=ladder).exclude(player__in=barred_players())
    blocked = defaultdict(set)
    for player, other in Block.objects.filter(player__in=tickets.values("player")).values_list("player", "blocked"):
        blocked[player].add(other)
    # msgspec reads the lists of recent opponents several times as fast as the field would.
    rows = tickets.values_list("player", "strength", "joined", Cast("recent", TextField()), "bots_since")
    return [
        Waiting(
            player,
            strength,
            now - joined,
            msgspec.json.decode(recent),
            blocked.get(player, ()),
            None if bots_since is None else now - bots_since,
        )
        for player, strength, joined, recent, bots_since in rows
    ]


@transaction.atomic
def seat(ladder: str, people: list[Waiting], now: float) -> str | None:
    """Open their table, unless one of them has left the queue or been seated since it was read."""
    table, players = new_table_id(), sorted(one.player for one in people)
    for player in players:  # in order, so that two claims can't deadlock
        if not queue.waiting(now).filter(player_id=player, ladder=ladder).update(table_id=table):
            transaction.set_rollback(True)
            return None
    seats: list[Occupant] = [*players, *bots_for([one.strength for one in people])]
    random.SystemRandom().shuffle(seats)
    return open_table(Open(kind="ranked", rules=LADDERS[ladder].rules, secret=new_secret(), seats=tuple(seats)), table)


def run_round(ladder: str, now: float) -> bool:
    """Says whether everyone who could be seated has been."""
    tables = pair(read_queue(ladder, now))
    for people in tables[:MOST_TABLES]:
        seat(ladder, people, now)
    return len(tables) <= MOST_TABLES


class Rounds:
    """Those who wait drive the pairing with their requests, so an empty queue costs nothing and needs no worker."""

    def __init__(self, ladder: str) -> None:
        self.ladder, self.lock, self.last = ladder, Lock(), 0.0

    def run_if_due(self, now: float) -> bool:
        if abs(now - self.last) < PAUSE or not self.lock.acquire(blocking=False):
            return False
        try:
            if run_round(self.ladder, now):
                self.last = now
        finally:
            self.lock.release()
        return True


ROUNDS = {ladder: Rounds(ladder) for ladder in LADDERS}
