"""Ctrl-C and SIGTERM, at any moment."""

import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from tests.support.servers import ROOT, Server
from tests.support.services import listening, wait_until

pytestmark = pytest.mark.once

TOKEN = "a" * 32
FORM = f"csrfmiddlewaretoken={TOKEN}&preset=standard&level=casual"
PLAY_NOW = (
    f"POST / HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={TOKEN}\r\nContent-Length: {len(FORM)}\r\n"
    f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{FORM}"
)


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    return Server(tmp_path_factory.mktemp("stopping")).migrated()


@pytest.fixture
def busy(migrated, request):
    """A server with six requests in flight, which wait for a write lock, and the connection that holds it."""
    request.addfinalizer(migrated.stop)
    migrated.start()
    with closing(sqlite3.connect(migrated.folder / "data" / "hearts.sqlite3", timeout=60)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        browsers = [socket.create_connection(("127.0.0.1", migrated.port), 60) for _ in range(6)]
        for browser in browsers:
            request.addfinalizer(browser.close)
            browser.sendall(PLAY_NOW.encode())
        with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), timeout=60) as later:
            later.get(f"{migrated.url}/offline/")
        yield migrated.webs[0].popen, browsers, holder
    assert migrated.errors() == []


def test_requests_in_flight_are_answered_first(migrated, busy):
    process, browsers, holder = busy
    process.send_signal(signal.SIGTERM)
    wait_until(lambda: not listening(migrated.port))
    holder.rollback()
    answers = [browser.recv(12) for browser in browsers]
    assert b"HTTP/1.1 302" in answers
    assert process.wait(60) == 0


def test_requests_that_are_stuck_do_not_hold_it_up(busy):
    process, browsers, _ = busy
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert [browser.recv(12) for browser in browsers] == [b""] * 6


def test_a_second_signal_ends_it_there(migrated, busy):
    process, _, _ = busy
    process.send_signal(signal.SIGINT)
    wait_until(lambda: not listening(migrated.port))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == -signal.SIGINT


AT_IMPORT = "sys.addaudithook(lambda event, about: event == 'import' and about[0] == {!r} and ctrl_c())"
BEFORE_A_MIGRATION_IS_RECORDED = (
    "from django.db.migrations.recorder import MigrationRecorder as Recorder; record = Recorder.record_applied; "
    "Recorder.record_applied = lambda self, app, name: ctrl_c() if app == 'games' else record(self, app, name)"
)
AFTER_THE_LAST_MIGRATION = "from django.db.models.signals import post_migrate; post_migrate.connect(ctrl_c)"


def interrupted(server, when, *arguments):
    script = "import signal, sys; ctrl_c = lambda **_: signal.raise_signal(signal.SIGINT); "
    command = [sys.executable, "-c", f"{script}{when}; from server.cli import main; main()", *arguments]
    done = subprocess.run(command, env=server.env, cwd=ROOT, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stderr


def test_a_start_may_be_interrupted_anywhere(tmp_path, request):
    server = Server(tmp_path)
    moments = [*map(AT_IMPORT.format, ["django", "numpy"]), BEFORE_A_MIGRATION_IS_RECORDED, AFTER_THE_LAST_MIGRATION]
    for when in moments:
        assert interrupted(server, when, "play", "--no-browser", "--port", str(server.port)) == (-signal.SIGINT, "")
    request.addfinalizer(server.stop)
    server.start()
    with closing(sqlite3.connect(tmp_path / "data" / "hearts.sqlite3")) as database:
        assert database.execute("SELECT name FROM auth_group").fetchall() == [("Moderators",)]
        assert database.execute("SELECT count(*) FROM auth_group_permissions").fetchone()[0]


def test_migrating_postgresql_is_all_or_nothing_too(tmp_path, postgres):
    server = Server(tmp_path, DATABASE_URL=postgres.new_database())
    assert interrupted(server, AFTER_THE_LAST_MIGRATION, "migrate", "--skip-checks") == (130, "")
    assert "[X]" not in server.manage("showmigrations", "--skip-checks").stdout
