import pytest

from accounts.merging import merge
from games import log
from games.access import Visitor
from games.writing import submit
from hearts.rules import Rules
from hearts.table.commands import Leave
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest


@pytest.mark.parametrize("finishing", [True, False], ids=["finished", "given up"])
def test_a_guests_old_solo_table_opens_for_the_account_that_they_sign_in_to(db, finishing):
    visitor, ada, stranger = guest(), account(), account()
    table = open_match("solo", ["casual", "casual", visitor.id, "casual"], Rules(hands=1))
    if finishing:
        play_on(table)
    else:
        submit(table, Leave(), visitor.id)
    merge(visitor.player, ada.player)

    page = ada.client.get(f"/t/{table}/")
    assert page.status_code == 200
    assert Visitor.of(page.wsgi_request, table).seat_at(log.load(table)) == (2 if finishing else None)
    assert stranger.client.get(f"/t/{table}/").status_code == 403
