"""Fixtures for both set-ups. HEARTS_TEST_SETUP=cluster puts PostgreSQL and Redis in place of SQLite and memory."""

import atexit
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import django
import environ
import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test import TransactionTestCase
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from tests.support import browsers
from tests.support.servers import Cluster, Server
from tests.support.services import MissingProgram, Postgres, Redis, free_port
from web.limits import forget_counts

CLUSTER = os.environ.get("HEARTS_TEST_SETUP") == "cluster"
SCRATCH = Path(tempfile.mkdtemp(prefix="hearts-tests-"))
POSTGRES_PORT, REDIS_PORT = free_port(), free_port()
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)

for name in [name for name in os.environ if name.startswith("HEARTS_") and name != "HEARTS_TEST_SETUP"]:
    del os.environ[name]
os.environ |= {
    "DJANGO_SETTINGS_MODULE": "config.settings",
    "HEARTS_DATA_DIR": str(SCRATCH),
    # Shared with the servers that tests start, so that a session made here works there.
    "HEARTS_SECRET_KEY": os.urandom(32).hex(),
    "HEARTS_HOSTS": browsers.LAN_NAME,
    "DATABASE_URL": f"postgres://hearts@127.0.0.1:{POSTGRES_PORT}/postgres" if CLUSTER else "",
    "REDIS_URL": f"redis://127.0.0.1:{REDIS_PORT}" if CLUSTER else "",
    "EMAIL_URL": "",
    # Playwright keeps an event loop running in the tests' thread.
    "DJANGO_ALLOW_ASYNC_UNSAFE": "1",
}
django.setup()
# Or each test client would index every static file.
settings.WHITENOISE_AUTOREFRESH = True
if not CLUSTER:
    settings.DATABASES["default"]["TEST"]["NAME"] = SCRATCH / "test.sqlite3"

expect.set_options(timeout=60_000)
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """A worker that inherited this would load the settings before this file gave it its own key, folder and ports."""
    del os.environ["DJANGO_SETTINGS_MODULE"]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db", "server", "new_server"} & set(item.fixturenames):
            item.add_marker("service")
        if item.get_closest_marker("django_db"):
            item.add_marker("service")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    yield
    items.sort(key=_turn)


def _turn(item):
    """Slow tests start early, so that the workers end together.

    Those on the test database come before even them: their streamed responses can't run beside Playwright's event loop.
    """
    on_database = {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db")
    return not on_database, *(not item.get_closest_marker(name) for name in ("slowest", "browser", "service"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """A missing program skips a test, and in CI no test may be skipped."""
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        reason = str(call.excinfo.value)
        call.excinfo = pytest.CallInfo.from_call(lambda: pytest.skip(reason), call.when).excinfo
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    server = Postgres(POSTGRES_PORT).start()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if CLUSTER:
        request.getfixturevalue("postgres")
        request.addfinalizer(Redis(REDIS_PORT).start().stop)


@pytest.fixture(autouse=True)
def _fresh_limits(request):
    if request.node.get_closest_marker("service"):
        request.getfixturevalue("django_db_modify_db_settings")
        forget_counts()
        cache.clear()


@contextmanager
def _triggers_lifted():
    with connection.cursor() as cursor:
        if CLUSTER:
            lift, restore = ["SET session_replication_role = replica"], ["RESET session_replication_role"]
        else:
            triggers = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
            lift, restore = [f"DROP TRIGGER {name}" for name, _ in triggers], [sql for _, sql in triggers]
        for statement in lift:
            cursor.execute(statement)
        yield
        for statement in restore:
            cursor.execute(statement)


# Emptying the database after a `transactional_db` test is the one time that the log may be deleted.
TransactionTestCase._fixture_teardown = _triggers_lifted()(TransactionTestCase._fixture_teardown)


def _build_server(request, folder, **environment):
    if CLUSTER:
        return Cluster(folder, request.getfixturevalue("postgres"), **environment)
    return Server(folder, **environment)


@contextmanager
def _orm_on(server, blocker):
    def point_at(name):
        connection.close()
        if CLUSTER:
            connection.close_pool()
        connection.settings_dict["NAME"] = name

    own = connection.settings_dict["NAME"]
    with blocker.unblock():
        point_at(environ.Env.db_url_config(server.database_url)["NAME"])
        try:
            yield
        finally:
            point_at(own)


@pytest.fixture(scope="session")
def _shared_server(request, tmp_path_factory):
    server = _build_server(request, tmp_path_factory.mktemp("server"), HEARTS_LIMIT_FACTOR="100")
    request.addfinalizer(server.stop)
    return server.start()


@pytest.fixture
def server(_shared_server, django_db_blocker):
    """A real server that tests share, with the ORM pointed at its database. Don't combine it with `db`."""
    known = len(_shared_server.errors())
    with _orm_on(_shared_server, django_db_blocker):
        yield _shared_server
    assert _shared_server.errors()[known:] == []


@pytest.fixture
def new_server(request, tmp_path, django_db_blocker):
    """Starts a server for this test alone, to kill or to set up differently: `new_server(EMAIL_URL=...)`."""

    def start(prepare=lambda server: server.migrated(), **environment):
        server = _build_server(request, tmp_path / "server", **environment)
        request.addfinalizer(server.stop)
        prepare(server)
        orm = _orm_on(server.start(), django_db_blocker)
        orm.__enter__()
        request.addfinalizer(lambda: orm.__exit__(None, None, None))
        return server

    return start


@pytest.fixture
def downloads_inline(monkeypatch):
    """Streamed downloads are made in the test's own thread and transaction."""
    monkeypatch.setattr("web.streaming._paced", iter)
    monkeypatch.setattr(connection, "close", lambda: None)


@pytest.fixture
def connect():
    """Opens `TableClient`s, and closes them after the test."""
    from tests.support.people import TableClient

    clients = []

    def open_client(*arguments, **options):
        clients.append(TableClient(*arguments, **options))
        return clients[-1]

    yield open_client
    for client in clients:
        client.close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = browsers.launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Each page is a separate browser, with animation off. A script error or a CSP violation fails the test."""
    contexts, problems = [], []

    def open_page(device=browsers.DESKTOP, **options):
        context = browser.new_context(**{"reduced_motion": "reduce"} | device | options)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
