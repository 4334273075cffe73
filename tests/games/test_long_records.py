"""A long record is stored in short transactions, so that moves can be written between them."""

import pytest
from django.db import connection

from games import log, writing
from games.models import Table
from games.verifying import verify
from hearts.notation import Record
from hearts.rules import Rules
from replays.timeline import opening_for
from tests.support.hands import chooser, dealt_hand, positions

RULES = Rules()


@pytest.fixture
def opening(monkeypatch):
    monkeypatch.setattr(writing, "PIECE", 100)  # two hands
    deals = (dealt_hand(RULES, RULES.direction(number), number) for number in range(1, 6))
    return opening_for(Record(RULES, tuple(list(positions(deal, chooser(0)))[-1] for deal in deals)))


def test_between_its_pieces_no_transaction_is_open_and_the_log_is_valid(transactional_db, opening, monkeypatch):
    table, seen = writing.new_table_id(), []

    def look(_):
        seen.append((connection.in_atomic_block, Table.objects.get(id=table).hands_played, verify()))

    monkeypatch.setattr(writing, "sleep", look)
    writing.open_table(opening, table, alongside=lambda _: seen.append(connection.in_atomic_block))
    assert seen == [(False, 2, 1), (False, 4, 1), True]
    assert log.load(table).over
