import pytest

from api import games
from hearts.notation import parse_record
from replays.exchange.importing import save_import
from replays.search import Search
from tests.hearts.test_notation import RECORD
from tests.support.people import account


@pytest.mark.django_db
def test_games_are_read_a_batch_at_a_time_and_none_is_missed(monkeypatch):
    monkeypatch.setattr(games, "BATCH", 2)
    ada = account()
    tables = [save_import(parse_record(RECORD), ada.player) for _ in range(5)]
    assert sorted(game.id for game in games.full_games(ada.id, Search(player=ada.id))) == sorted(tables)
