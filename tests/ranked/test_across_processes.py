"""The queue on a real server. On PostgreSQL and Redis, each person's requests go to two web processes by turns."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import httpx

from games import log
from games.models import Sitting
from games.writing import submit
from hearts.table.commands import Leave, Void
from ranked import rater
from ranked.models import LadderRating
from tests.support.people import account
from tests.support.services import wait_until

TOKEN = "t" * 32


class Browser:
    def __init__(self, client, urls):
        self.client, self.urls, self.person = client, cycle(urls), account()

    def request(self, method, path, **options):
        headers = {"Cookie": f"{self.person.cookie}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "Accept": "text/html"}
        return self.client.request(method, next(self.urls) + path, headers=headers, **options)

    def ask(self, action):
        return self.request("POST", "/ranked/queue/", data={"action": action, "ladder": "omnibus"}).json()

    def wait_for_a_table(self):
        self.ask("join")

        def poll():
            status = self.ask("wait")
            return (self.ask("back") if status["state"] == "away" else status).get("url")

        return wait_until(poll, every=0.3).split("/")[2]


def test_those_who_stay_are_seated_once_and_a_quit_and_a_void_reach_every_process(server):
    with ExitStack() as stack:
        client = stack.enter_context(httpx.Client(timeout=60, trust_env=False))
        signed_out, left, closed, *stayers = [Browser(client, server.urls) for _ in range(11)]
        for browser in (signed_out, left, closed):
            assert browser.ask("join")["state"] == "waiting"
        signed_out.request("POST", "/accounts/logout/")
        left.ask("leave")
        closed.request("POST", "/ranked/queue/", data={"action": "away"})
        assert closed.ask("wait")["state"] == "away"

        tables = list(stack.enter_context(ThreadPoolExecutor(8)).map(Browser.wait_for_a_table, stayers))
        seats = Sitting.objects.filter(table__in=tables).order_by("player").values_list("player", "table")
        assert list(seats) == [(browser.person.id, table) for browser, table in zip(stayers, tables, strict=True)]
        assert len(set(tables)) == 2

        for table in set(tables):
            for player in log.load(table).people:
                submit(table, Leave(), player)
        quitter = stayers[0]
        assert all("You left a ranked match" in quitter.ask("join")["message"] for _ in server.urls)
        rater.settle(tables[0])
        rating = LadderRating.objects.get(player=quitter.person.player).rating
        submit(tables[0], Void())
        rater.settle(tables[0])
        assert f"Your rating goes from {rating} to 1200." in quitter.request("GET", "/ranked/").text
        assert all(quitter.ask("wait")["barred"] == "" for _ in server.urls)
