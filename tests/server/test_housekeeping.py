from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from server import tasks
from tests.support.services import wait_until


def store_sessions(**days_left):
    for key, days in days_left.items():
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days))


def test_expired_rows_go_a_batch_at_a_time(db, monkeypatch):
    store_sessions(old=-1, older=-2, oldest=-3, live=1)
    again = []
    monkeypatch.setattr(tasks, "BATCH", 2)
    monkeypatch.setattr(tasks, "enqueue", again.append)
    for left in (2, 1):
        tasks.clear_expired()
        assert (Session.objects.count(), again) == (left, ["server.tasks.clear_expired"])
    assert Session.objects.get().session_key == "live"


@pytest.mark.once
def test_a_server_that_never_runs_for_long_still_clears_them(new_server):
    stored = "from tests.server.test_housekeeping import store_sessions; store_sessions(old=-1, live=1)"
    new_server(prepare=lambda server: server.migrated().manage("shell", "--no-imports", "-c", stored))
    wait_until(lambda: list(Session.objects.values_list("session_key", flat=True)) == ["live"])
