from datetime import timedelta

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.sessions import OWN_COOKIE
from tests.support.people import account, guest
from tests.support.servers import Server

YEAR = timedelta(seconds=settings.SESSION_COOKIE_AGE)
FOREIGN = "k" * 32


@pytest.mark.parametrize("make", [guest, account])
def test_a_visit_renews_the_year_but_only_once_a_day(db, make):
    person = make()
    person.client.get("/")
    assert "sessionid" not in person.client.get("/").cookies
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))

    assert not person.client.get("/manifest.webmanifest").cookies
    renewed = person.client.get("/").cookies
    assert [renewed[name]["max-age"] for name in ("sessionid", OWN_COOKIE)] == [YEAR.total_seconds()] * 2
    assert Session.objects.get().expire_date > timezone.now() + YEAR - timedelta(hours=1)


def test_a_guest_with_only_sessionid_gains_this_servers_own_cookie_and_outlives_an_overwrite(db):
    person = guest()
    person.client.get("/")
    person.client.cookies["sessionid"] = FOREIGN
    page = person.client.get("/account/")
    assert page.context["me"].id == person.id
    assert "sessionid" not in page.cookies


def test_another_servers_cookie_is_neither_deleted_nor_overwritten(db):
    browser = Client()
    browser.cookies["sessionid"] = FOREIGN
    browser.get("/")
    first, second = (browser.get("/account/").context["me"].id for _ in range(2))
    assert first == second
    assert browser.cookies["sessionid"].value == FOREIGN


def test_signing_out_takes_both_cookies(db):
    person = account()
    person.client.get("/")
    cookies = person.client.post("/accounts/logout/").cookies
    assert [(cookies[name].value, cookies[name]["max-age"]) for name in ("sessionid", OWN_COOKIE)] == [("", 0)] * 2


def test_a_nul_in_the_cookie_is_no_session(db):
    assert Client(HTTP_COOKIE='sessionid="abcdefgh\\000"').get("/").status_code == 200


@pytest.mark.once
def test_one_browser_is_a_guest_on_two_servers_of_one_host(server, request, tmp_path):
    second = Server(tmp_path)
    request.addfinalizer(second.stop)
    with httpx.Client(trust_env=False, timeout=60) as browser:

        def play(url):
            browser.get(url)
            form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "preset": "standard", "level": "casual"}
            return url + browser.post(url, data=form).headers["Location"]

        tables = [play(server.url), play(second.start().url)]
        assert [browser.get(table).status_code for table in tables * 2] == [200] * 4
