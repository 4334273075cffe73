import asyncio

import pytest

from hearts.refusal import Refusal
from tests.support.loops import run, settle
from web.turns import Turns


class Askers:
    """A request is named for its client, as "a1" is client a's. It keeps its turn until it is finished."""

    def __init__(self, **limits):
        self.turns, self.served, self.tasks = Turns(**limits), [], {}

    async def ask(self, names):
        self.tasks |= {name: asyncio.create_task(self._work(name)) for name in names.split()}
        await settle()

    async def finish(self, *names):
        for name in names:
            self.tasks[name].cancel()
        await settle()

    async def _work(self, name):
        async with self.turns.of(name[0]):
            self.served.append(name)
            await asyncio.Event().wait()


def test_a_client_at_its_share_waits_and_another_does_not():
    async def scene():
        askers = Askers(each=2, at_once=3)
        await askers.ask("a1 a2 a3 a4 b1")
        assert askers.served == ["a1", "a2", "b1"]
        await askers.finish("b1")
        assert askers.served == ["a1", "a2", "b1"]
        await askers.finish("a2")
        assert askers.served == ["a1", "a2", "b1", "a3"]

    run(scene())


def test_clients_are_served_in_rotation_however_much_one_has_asked_for():
    async def scene():
        askers = Askers(each=1, at_once=1)
        await askers.ask("a1 a2 a3 a4 b1 b2 c1")
        for _ in range(6):
            await askers.finish(askers.served[-1])
        assert " ".join(askers.served) == "a1 b1 c1 a2 b2 a3 a4"

    run(scene())


def test_a_full_line_refuses_only_its_own_client_until_someone_leaves_it():
    async def scene():
        askers = Askers(each=1, at_once=1, waiting=2)
        await askers.ask("a1 a2 a3 a4 b1")
        with pytest.raises(Refusal, match="too much at once"):
            askers.tasks["a4"].result()
        await askers.finish("a2")
        await askers.ask("a5")
        for _ in range(3):
            await askers.finish(askers.served[-1])
        assert " ".join(askers.served) == "a1 b1 a3 a5"

    run(scene())


@pytest.mark.parametrize("order", [("a1", "b1"), ("b1", "a1")])
def test_a_turn_is_not_lost_on_one_who_leaves_just_as_it_comes(order):
    async def scene():
        askers = Askers(each=1, at_once=1)
        await askers.ask("a1 b1 c1")
        await askers.finish(*order)
        assert askers.served == ["a1", "c1"]

    run(scene())


def test_the_limit_factor_widens_a_clients_share_but_not_the_whole(settings):
    async def scene():
        askers = Askers(each=1, at_once=3, waiting=1)
        await askers.ask("a1 a2 a3 a4 a5")
        assert askers.served == ["a1", "a2", "a3"]
        assert not any(task.done() for task in askers.tasks.values())

    settings.RATE_LIMIT_FACTOR = 10
    run(scene())


def test_only_a_client_with_more_in_line_rests_and_nobody_else_waits_for_it():
    async def scene():
        askers = Askers(each=1, at_once=1)
        await askers.turns.take("a")
        askers.turns.give_back("a", rest=3600)
        await askers.turns.take("a")
        await askers.ask("a1 b1")
        askers.turns.give_back("a", rest=0.01)
        await settle()
        assert askers.served == ["b1"]
        await askers.finish("b1")
        while askers.served == ["b1"]:
            await asyncio.sleep(0.005)
        assert askers.served == ["b1", "a1"]

    run(scene())


def test_a_pause_keeps_the_turn_from_its_own_client_alone():
    async def scene():
        askers = Askers(each=1, at_once=1, pause=3600)
        await askers.ask("a1")
        await askers.finish("a1")
        await askers.ask("a2 b1")
        assert askers.served == ["a1", "b1"]

    run(scene())
