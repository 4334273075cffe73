"""Django and its servers. HEARTS_TEST_SETUP=cluster puts PostgreSQL and Redis in place of SQLite and memory."""

import os
from contextlib import contextmanager
from pathlib import Path

import django
import environ
import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.test import TransactionTestCase

from tests.support.browsers import LAN_NAME
from tests.support.servers import Cluster, Server, empty_database, migrated_postgres
from tests.support.services import Postgres, Redis, free_port
from web.limits import forget_counts

CLUSTER = os.environ.get("HEARTS_TEST_SETUP") == "cluster"
POSTGRES_PORT, REDIS_PORT = free_port(), free_port()

os.environ |= {
    "DJANGO_SETTINGS_MODULE": "config.settings",
    # Shared with the servers that tests start, so that a session made here works there.
    "HEARTS_SECRET_KEY": os.urandom(32).hex(),
    "HEARTS_HOSTS": LAN_NAME,
    "DATABASE_URL": f"postgres://hearts@127.0.0.1:{POSTGRES_PORT}/postgres" if CLUSTER else "",
    "REDIS_URL": f"redis://127.0.0.1:{REDIS_PORT}" if CLUSTER else "",
    "EMAIL_URL": "",
    # During a browser test, Playwright keeps an event loop running in the test's thread.
    "DJANGO_ALLOW_ASYNC_UNSAFE": "1",
}
django.setup()
# Or each test client would index every static file.
settings.WHITENOISE_AUTOREFRESH = True


@pytest.fixture(scope="session", autouse=True)
def _no_database_unless_asked_for(django_db_blocker):
    """pytest-django sees to this only if Django is loaded before the tests are collected."""
    with django_db_blocker.block():
        yield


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


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_modify_db_settings):
    """Copying a migrated database is much quicker than migrating one."""
    if CLUSTER:
        _point_at(migrated_postgres(request.getfixturevalue("postgres")).rpartition("/")[2])
    else:
        (file := Path(os.environ["HEARTS_DATA_DIR"], "test.sqlite3")).write_bytes(empty_database())
        _point_at(str(file))


@pytest.fixture(autouse=True)
def _fresh_limits(request):
    if request.node.get_closest_marker("service"):
        request.getfixturevalue("django_db_modify_db_settings")
        forget_counts()
        cache.clear()


@pytest.fixture(autouse=True)
def _quick_passwords(request):
    """Unless a real server, which knows only the real hashers, has to check them."""
    if not {"server", "new_server"} & set(request.fixturenames):
        request.getfixturevalue("settings").PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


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


def _point_at(name):
    connection.close()
    if CLUSTER:
        connection.close_pool()
    connection.settings_dict["NAME"] = name
    apps.get_model("contenttypes.ContentType").objects.clear_cache()


@contextmanager
def _orm_on(server, blocker):
    own = connection.settings_dict["NAME"]
    with blocker.unblock():
        _point_at(environ.Env.db_url_config(server.database_url)["NAME"])
        try:
            yield
        finally:
            _point_at(own)


@pytest.fixture(scope="session")
def _shared_server(request, tmp_path_factory):
    server = _build_server(request, tmp_path_factory.mktemp("server"), HEARTS_LIMIT_FACTOR="100")
    request.addfinalizer(server.stop)
    return server.migrated().start()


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
