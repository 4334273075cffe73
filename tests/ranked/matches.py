"""Ranked matches and daily tries played through the write path."""

from daily import tries
from games.embargo import today
from games.writing import submit
from hearts.table.commands import Leave
from ranked import rater
from tests.support.matches import open_match, play_on


def rated_match(seats, seed=0, quitters=(), rules=None):
    """A short ranked match, finished and rated. Returns its table."""
    table = open_match("ranked", seats, rules, seed)
    for player in quitters:
        submit(table, Leave(), player)
    play_on(table)
    rater.settle(table)
    return table


def finished_try(player, day=None, **options):
    table = tries.start(player, day or today()).table_id
    play_on(table, **options)
    tries.record(table)
    return table
