"""The system clock is changed under a running server."""

import time
from pathlib import Path

import httpx
import pytest

from games import deadlines, log, sweeper, writing
from games.models import Pulse
from hearts.rules import Rules
from hearts.table import events as e
from hearts.table.clock import countdown, skippable_from
from ranked import queue
from ranked.models import Ticket
from tests.support.hands import refused
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest
from tests.support.services import MissingProgram, wait_until
from web.limits import Limit

HOUR = 3600


def sweep_after_jump(monkeypatch, by):
    sweeper.take_pulse(time.time(), interrupted=True)
    now = round(time.time() + by, 3)
    monkeypatch.setattr(writing, "_now", lambda: now)
    sweeper.sweep(now, sweeper.take_pulse(now, interrupted=True))
    return now


def table_in_play(kind, pace):
    table = open_match(kind, [guest().id for _ in range(4)], Rules(passing=False), pace=pace)
    return table, play_on(table, lambda state: state.hand and len(state.hand.plays) >= 2)


@pytest.mark.parametrize("by", [-HOUR, -400 * 24 * HOUR, HOUR])
def test_a_turn_gets_its_whole_time_and_no_more(db, monkeypatch, by):
    table, before = table_in_play("public", "normal")
    now = sweep_after_jump(monkeypatch, by)
    assert [entry.event for entry in log.read(table, before.seq)] == [e.ClocksRestarted()]
    assert countdown(log.load(table)) == now + 20


def test_friends_with_no_clock_need_not_wait_an_hour_longer_to_play_on(db, monkeypatch):
    table, state = table_in_play("private", "untimed")
    deadlines.bring_forward([table], time.time() - HOUR)
    now = sweep_after_jump(monkeypatch, -HOUR)
    assert skippable_from(log.load(table), (state.hand.to_move[0] + 1) % 4) == now + 120


def test_the_queue_keeps_its_places_and_still_notices_who_has_gone(db, monkeypatch):
    queue.join(account().player, "standard", time.time())
    now = sweep_after_jump(monkeypatch, -HOUR)
    assert Ticket.objects.get().joined <= now
    assert not queue.waiting(now + queue.SILENCE + 1).exists()


@pytest.mark.once  # a cluster counts by Redis's clock, which this does not move
def test_a_limit_starts_again_even_in_a_process_with_no_sweeper(db, monkeypatch, settings):
    settings.RATE_LIMIT_FACTOR = 1
    limit, real_time = Limit("set back", "2/10 minutes", "Slow down."), time.time
    for jump in (0, -HOUR):
        monkeypatch.setattr(time, "time", lambda jump=jump: real_time() + jump)
        limit.count("client")
        limit.count("client")
        with refused("Slow down"):
            limit.count("client")


def test_a_pulse_from_the_future_is_no_sign_of_health(db, client):
    Pulse.objects.create(name="worker", seen=time.time() + HOUR, up_since=0)
    assert client.get("/healthz").json()["workers"] is False


@pytest.mark.once
@pytest.mark.slowest
def test_a_real_server_plays_on(new_server, connect, tmp_path):
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    if library is None:
        raise MissingProgram("libfaketime is not installed")
    offset = tmp_path / "offset"

    def set_clock(seconds):
        (draft := tmp_path / "draft").write_text(f"{seconds:+}")
        draft.replace(offset)

    set_clock(0)
    faked = {"FAKETIME_TIMESTAMP_FILE": str(offset), "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    # libfaketime shifts the monotonic deadline that `time.sleep` gives the kernel, as no real change of time would.
    sleep = "import select, time; time.sleep = lambda seconds: select.select([], [], [], seconds)"
    (tmp_path / "sitecustomize.py").write_text(sleep)
    server = new_server(LD_PRELOAD=str(library), PYTHONPATH=str(tmp_path), **faked)
    table, _ = table_in_play("public", "fast")
    watcher = connect(server.url, table)

    for jump in (HOUR, -HOUR):
        set_clock(jump)
        assert abs(watcher.until_frame("sync")["now"] - time.time() - jump) < HOUR / 2
    watcher.entries.clear()
    watcher.until(lambda: watcher.events("time_ran_out"))
    wait_until(lambda: Pulse.objects.get(name="worker").seen < time.time() - HOUR / 2)
    assert httpx.get(f"{server.url}/healthz", trust_env=False, timeout=60).status_code == 200
    assert server.errors() == []
