import asyncio
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from hearts.notation import parse_record
from replays.api import games
from replays.api.streaming import stream
from replays.exchange.importing import save_import
from replays.search import Search
from tests.hearts.test_notation import RECORD
from tests.support.people import account


def test_a_line_can_be_read_before_the_next_is_made(rf):
    made = []
    items = (made.append(number) or {"number": number} for number in range(3))
    response = stream(rf.get("/", headers={"Accept-Encoding": "gzip"}), items)

    async def read():
        unzip = zlib.decompressobj(wbits=31)
        return [(unzip.decompress(chunk), len(made)) async for chunk in response]

    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        chunks = apart.submit(asyncio.run, read()).result()
    assert chunks == [(b'{"number":0}\n', 1), (b'{"number":1}\n', 2), (b'{"number":2}\n', 3), (b"", 3)]


@pytest.mark.django_db
def test_games_are_read_a_batch_at_a_time_and_none_is_missed(monkeypatch):
    monkeypatch.setattr(games, "BATCH", 2)
    ada = account()
    tables = [save_import(parse_record(RECORD), ada.player) for _ in range(5)]
    assert sorted(game.id for game in games.full_games(ada.id, Search(player=ada.id))) == sorted(tables)
