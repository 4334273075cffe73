"""Signing in while Redis is away."""

import pytest
import redis
from django.core.cache import cache

from server import cache as backend
from tests.accounts.forms import sign_in, sign_up
from tests.support.services import Redis

pytestmark = pytest.mark.once


@pytest.fixture
def store(settings, request):
    store = Redis().start()
    request.addfinalizer(store.stop)
    settings.CACHES = {"default": {"BACKEND": "server.cache.RedisOrMemoryCache", "LOCATION": store.url}}
    return store


def test_people_sign_up_and_in_and_guessing_is_still_limited(db, store):
    store.kill()
    assert sign_up("Ada").status_code == sign_in("Ada").status_code == 302
    for _ in range(5):
        assert "Too many" not in sign_in("Ada", password="a guess").text
    assert "Too many" in sign_in("Ada").text


def test_redis_is_used_again_once_it_is_back_and_keeps_what_is_not_the_caches(store, monkeypatch):
    monkeypatch.setattr(backend, "RETRY_AFTER", 0)
    store.kill()
    cache.set("alone", 1)
    with redis.Redis.from_url(store.start().url) as client:
        client.set("task", 1)
        cache.set("shared", 1)
        assert sorted(client.keys()) == [b":1:shared", b"task"]
        cache.clear()
        assert client.keys() == [b"task"]
