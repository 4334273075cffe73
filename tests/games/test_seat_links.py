from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.identity import GUEST_KEY
from accounts.models import Bar
from accounts.standing import bars_on
from games import log
from games.writing import submit
from hearts.table.commands import Leave
from tests.support.matches import open_match
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def seated_guest():
    person = guest()
    table = open_match("private", [person.id, "casual", "casual", "casual"])
    return person, table, person.client.post(f"/t/{table}/seat-link/").json()["url"].partition("#")[2]


def follow(client, table, token):
    return client.post(f"/t/{table}/seat/", {"token": token}).status_code


def test_a_link_makes_a_new_browser_the_guest_while_they_have_that_seat():
    owner, table, token = seated_guest()
    other_table, browser = open_match("private", [owner.id, None, None, None]), Client()
    assert follow(browser, table, token[:-1]) == follow(browser, other_table, token) == 403
    assert follow(browser, table, token) == 302
    assert browser.session[GUEST_KEY] == owner.id
    submit(table, Leave(), owner.id)
    assert follow(Client(), table, token) == 403


def test_a_guest_with_games_of_their_own_takes_the_seat_and_gives_nothing_away():
    (_, table, token), (taker, own_table, _) = seated_guest(), seated_guest()
    assert follow(taker.client, table, token) == 302
    assert log.load(table).people == log.load(own_table).people == [taker.id]


def test_a_link_hands_nothing_to_an_account():
    (owner, table, token), member = seated_guest(), account()
    assert follow(member.client, table, token) == 403
    assert log.load(table).people == [owner.id]


def test_a_link_plants_no_sanction_on_someone_who_has_played():
    (muted, table, token), (other, _, _) = seated_guest(), seated_guest()
    Bar.objects.create(player_id=muted.id, barred_from="chat", until=timezone.now() + timedelta(1), reason="Insults.")
    assert follow(other.client, table, token) == 403
    assert not bars_on(other.id)
