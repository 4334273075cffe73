import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from games.models import Table
from web.models import Press

PLAY_NOW = {"preset": "standard", "level": "casual"}
PASSWORD = "a long walk by the sea"


def token_in(page):
    return {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}


def tap_twice(browser, path, form):
    """The first answer is thrown away with its cookies, as a browser does when it is sent off again."""
    cookies = browser.cookies.output(attrs=[], header="", sep=";")
    first = Client(enforce_csrf_checks=True, HTTP_COOKIE=cookies).post(path, form)
    second = browser.post(path, form)
    assert (second.status_code, second.url) == (302, first.url)
    return second


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize(("path", "form"), [("/", PLAY_NOW), ("/lobby/play/", {})])
def test_a_first_visitors_double_tap_makes_one_guest_at_one_table(visitor, path, form):
    table = tap_twice(visitor, path, form | token_in(visitor.get("/"))).url
    assert Player.objects.count() == Table.objects.count() == 1
    assert visitor.get(table).context["me"].id == Table.objects.get().host_id


def test_a_double_tap_on_sign_up_leaves_them_signed_in_with_their_games(visitor):
    table = visitor.post("/", PLAY_NOW | token_in(visitor.get("/"))).url
    form = {"username": "Ada", "password1": PASSWORD} | token_in(visitor.get("/accounts/signup/"))
    secret = visitor.cookies["csrftoken"].value
    tap_twice(visitor, "/accounts/signup/", form)
    assert visitor.get(table).context["user"] == User.objects.get()
    assert visitor.cookies["csrftoken"].value != secret


def test_another_showing_other_fields_or_a_later_hour_is_another_press(visitor):
    form = PLAY_NOW | token_in(visitor.get("/"))
    for more in ({}, {"showing": "back"}, {"level": "strong"}, token_in(visitor.get("/"))):
        visitor.post("/", form | more)
    Press.objects.update(at=timezone.now() - timedelta(hours=1))
    visitor.post("/", form)
    assert (Table.objects.count(), Press.objects.count()) == (5, 1)


def test_a_program_that_posts_as_the_manual_shows_means_every_request(visitor):
    visitor.get("/")
    form = PLAY_NOW | {"csrfmiddlewaretoken": visitor.cookies["csrftoken"].value}
    assert visitor.post("/", form).url != visitor.post("/", form).url


def test_a_refusal_is_not_remembered(visitor):
    assert visitor.post("/", {"preset": "none"} | token_in(visitor.get("/"))).status_code == 400
    assert not Press.objects.exists()


def test_a_press_is_not_answered_for_another_site(visitor):
    form = PLAY_NOW | token_in(visitor.get("/"))
    visitor.post("/", form)
    forged = Client(enforce_csrf_checks=True).post("/", form)
    assert forged.status_code == 403
    assert "sessionid" not in forged.cookies


def test_taps_that_overlap_in_different_processes_happen_once(server):
    page = httpx.get(server.url, trust_env=False)
    form, before = PLAY_NOW | token_in(page), Player.objects.count()

    def tap(url):
        answer = httpx.post(url, data=form, cookies=page.cookies, trust_env=False, timeout=60)
        return answer.headers["Location"], answer.cookies["sessionid"]

    with ThreadPoolExecutor(4) as fingers:
        assert len(set(fingers.map(tap, (server.urls * 4)[:4]))) == 1
    assert Player.objects.count() == before + 1
