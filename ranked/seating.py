"""From the queue to a table, in two steps: people are paired into a party, and seated once each has polled again.

So nobody is seated on an old sign of life, however they have gone since. Any number of processes may do this at once:
a ticket can be claimed only once.
"""

import random
from collections import defaultdict
from threading import Lock

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from accounts.models import Block
from games.writing import new_secret, new_table_id, open_table
from hearts.table.commands import Occupant, Open
from ranked import queue
from ranked.ladders import LADDERS
from ranked.models import Ticket
from ranked.pairing import Waiting, bots_for, pair

PAUSE = 1  # seconds between one process's rounds
MOST_TABLES = 40  # that one request pairs, and that it opens; the next request carries on


def read_queue(ladder: str, now: float) -> list[Waiting]:
    """Those who wait and are not yet in a party."""
    tickets = queue.waiting(now).filter(ladder=ladder, party="")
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
def form_party(ladder: str, people: list[Waiting], now: float) -> None:
    """Whoever's poll is running this round has answered already."""
    party = " ".join(str(one.player) for one in people)
    _claim(queue.waiting(now).filter(ladder=ladder, party=""), people, party=party, answered=Q(seen=now))


@transaction.atomic
def seat(ladder: str, people: list[Waiting], now: float) -> str | None:
    """Open their table, unless one of them has left the queue or been seated since it was read."""
    table = new_table_id()
    if not _claim(queue.waiting(now).filter(ladder=ladder), people, table_id=table):
        return None
    rules = LADDERS[ladder].rules
    bots = bots_for([one.strength for one in people], rules.seats)
    seats: list[Occupant] = [*(one.player for one in people), *bots]
    random.SystemRandom().shuffle(seats)
    return open_table(Open(kind="ranked", rules=rules, secret=new_secret(), seats=tuple(seats)), table)


def run_round(ladder: str, now: float) -> bool:
    """Says whether everyone who could be paired or seated has been."""
    for party, tickets in _parties(ladder, now).items():
        if not _whole(party, tickets):  # someone has gone, so the rest are paired afresh
            for player in party.split():
                Ticket.objects.filter(player_id=int(player), party=party).update(party="", answered=False)
    paired = pair(read_queue(ladder, now), LADDERS[ladder].rules.seats)
    for people in paired[:MOST_TABLES]:
        form_party(ladder, people, now)
    ready = [
        [Waiting(ticket.player_id, ticket.strength, now - ticket.joined) for ticket in tickets]
        for party, tickets in _parties(ladder, now).items()
        if _whole(party, [ticket for ticket in tickets if ticket.answered])
    ]
    for people in ready[:MOST_TABLES]:
        seat(ladder, people, now)
    return max(len(paired), len(ready)) <= MOST_TABLES


def _parties(ladder: str, now: float) -> dict[str, list[Ticket]]:
    """Of each party, those who are still waiting."""
    parties = defaultdict(list)
    for ticket in queue.waiting(now).filter(ladder=ladder).exclude(party="").defer("recent"):
        parties[ticket.party].append(ticket)
    return parties


def _whole(party: str, tickets: list[Ticket]) -> bool:
    return len(tickets) == len(party.split())


def _claim(tickets: QuerySet[Ticket], people: list[Waiting], **changes: object) -> bool:
    """Change all their tickets, or roll the transaction back if one is not among `tickets`."""
    for player in sorted(one.player for one in people):  # in order, so that two claims can't deadlock
        if not tickets.filter(player_id=player).update(**changes):
            transaction.set_rollback(True)
            return False
    return True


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
