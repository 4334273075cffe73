import asyncio
import json

import pytest

from server.pages.admission import HELD_BYTES, Admission, Lane
from tests.support.loops import run, settle
from web.turns import Turns

START = {"type": "http.response.start", "status": 200}


class Site:
    """Its application answers a request only as far as the test says."""

    def __init__(self, **limits):
        lane = Lane(Turns(**limits), self._application)
        self.admission, self.bodies, self.visits = Admission(lambda scope: lane), {}, {}

    async def visit(self, path, address="192.0.2.1", body=b""):
        visit = self.visits[path] = Visit(body)
        scope = {"path": path, "client": [address, 1], "headers": []}
        visit.task = asyncio.create_task(self.admission(scope, visit.inbox.get, visit.send))
        await settle()
        return visit

    async def _application(self, scope, receive, send):
        self.bodies[scope["path"]] = (await receive())["body"] + (await receive())["body"]
        while message := await self.visits[scope["path"]].script.get():
            await send(message)


class Visit:
    def __init__(self, body):
        self.inbox, self.script, self.answer = asyncio.Queue(), asyncio.Queue(), []
        self.inbox.put_nowait({"type": "http.request", "body": body[:1], "more_body": True})
        self.inbox.put_nowait({"type": "http.request", "body": body[1:]})

    async def send(self, message):
        self.answer.append(message)

    async def begin_answer(self, length=None):
        self.script.put_nowait(START | {"headers": [(b"Content-Length", b"%d" % length)] if length else []})
        await settle()

    async def finish(self):
        self.script.put_nowait(None)
        await settle()

    async def hang_up(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        await settle()

    @property
    def refused(self):
        return [message.get("status") for message in self.answer[:1]] == [429]


def test_a_turn_passes_on_when_the_answer_begins_and_the_body_has_waited_whole():
    async def scene():
        site = Site(each=1)
        first = await site.visit("/1")
        await site.visit("/2", body=b"record")
        assert list(site.bodies) == ["/1"]
        await first.begin_answer()
        assert site.bodies == {"/1": b"", "/2": b"record"}

    run(scene())


def test_hanging_up_drops_a_waiting_request_but_frees_no_turn_that_is_at_work():
    async def scene():
        site = Site(each=1)
        working, waiting, _ = [await site.visit(path) for path in ("/1", "/2", "/3")]
        await waiting.hang_up()
        await working.hang_up()
        assert waiting.task.done()
        assert list(site.bodies) == ["/1"]
        await working.finish()
        assert list(site.bodies) == ["/1", "/3"]

    run(scene())


def test_the_addresses_of_one_ipv6_household_are_one_client():
    async def scene():
        site = Site(each=1)
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"):
            await site.visit(address, address)
        assert list(site.bodies) == ["2001:db8::1", "2001:db8:0:1::1"]

    run(scene())


def test_past_the_line_a_page_and_the_api_are_each_refused_in_their_own_form():
    async def scene():
        site = Site(each=1, waiting=0)
        return [(await site.visit(path)).answer for path in ("/1", "/replays/", "/api/v1/games")]

    _, page, api = run(scene())
    assert page[0]["status"] == api[0]["status"] == 429
    assert (b"Retry-After", b"5") in page[0]["headers"]
    assert b"<p>Your network is asking for too much at once." in page[1]["body"]
    assert json.loads(api[1]["body"])["code"] == "limit"


@pytest.mark.parametrize("held_in", ["bodies", "answers", "streams"])
def test_what_is_held_for_a_client_is_bounded_and_let_go(held_in):
    async def scene():
        site, size = Site(each=1), HELD_BYTES // 32
        for number in range(40):
            visit = await site.visit(f"/{number}", body=bytes(size) if held_in == "bodies" else b"")
            if held_in != "bodies":
                await visit.begin_answer(size if held_in == "answers" else None)
        assert 32 <= sum(not visit.refused for visit in site.visits.values()) <= 33
        assert not (await site.visit("/other", "192.0.2.2")).refused
        for visit in site.visits.values():
            await visit.finish()
        await site.visit("/later", body=bytes(HELD_BYTES))
        assert "/later" in site.bodies

    run(scene())
