from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.merging import merge
from accounts.models import Bar
from accounts.standing import announce_change
from games import log
from games.access import Visitor
from games.writing import submit
from hearts.rules import Rules
from hearts.table.commands import Leave, Remove, Sit
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest


def link_of(person, table):
    return person.client.post(f"/t/{table}/seat-link/").json()["url"].partition("#")[2]


def seated_guest(kind="private", others=("casual",) * 3):
    person = guest()
    table = open_match(kind, [person.id, *others], Rules(hands=1))
    return person, table, link_of(person, table)


def follow(client, table, token):
    return client.post(f"/t/{table}/seat/", {"token": token}).status_code


def visitor(client, table):
    return Visitor.of(client.get("/rules/").wsgi_request, table).at(log.load(table))


def bar(person, barred_from):
    Bar.objects.create(player=person.player, barred_from=barred_from, until=timezone.now() + timedelta(1))
    announce_change(person.id)


def test_a_link_works_whole_at_its_own_table_while_the_guest_has_the_seat(db):
    owner, table, token = seated_guest()
    other_table, browser = open_match("private", [owner.id, None, None, None]), Client()
    assert follow(browser, table, token[:-1]) == follow(browser, other_table, token) == 403
    assert follow(browser, table, token) == follow(browser, table, token) == 302
    assert visitor(browser, table).player == owner.id
    assert f"/t/{table}/" in browser.get("/").text
    submit(table, Leave(), owner.id)
    assert visitor(browser, table).player is None
    assert follow(Client(), table, token) == 403


def test_a_link_gives_no_other_game_and_no_data(db):
    (owner, table, token), browser = seated_guest("solo"), Client()
    follow(browser, table, token)
    assert browser.get(f"/t/{table}/").status_code == 200
    play_on(table)
    later = open_match("solo", [owner.id, "casual", "casual", "casual"])

    assert browser.get(f"/t/{table}/").status_code == 200
    assert visitor(browser, table).player != owner.id
    assert browser.get(f"/t/{later}/").status_code == 403
    assert later not in browser.get("/").text + browser.get("/replays/").text
    assert browser.get("/account/").context["me"].id != owner.id


@pytest.mark.parametrize("make", [guest, account])
def test_both_browsers_keep_what_they_had(db, make):
    (owner, table, token), other = seated_guest("solo"), make()
    owners_next, others_own = (open_match("solo", [one.id, *["casual"] * 3]) for one in (owner, other))
    assert follow(other.client, table, token) == 302
    seen = [
        [one.client.get(f"/t/{each}/").status_code for each in (table, owners_next, others_own)]
        for one in (owner, other)
    ]
    assert seen == [[200, 200, 403], [200, 403, 200]]


def test_no_browser_holds_two_seats_at_one_table(db):
    rival, browser = guest("Rival"), Client()
    owner, table, token = seated_guest(others=[rival.id, "casual", "casual"])
    assert follow(rival.client, table, token) == 403
    assert follow(browser, table, token) == 302
    assert follow(browser, table, link_of(rival, table)) == 403
    assert visitor(browser, table).player == owner.id


def test_a_seat_of_ones_own_or_a_removal_ends_the_loan(db):
    (_, table, token), other = seated_guest(), guest("Other")
    follow(other.client, table, token)
    submit(table, Sit(), other.id)
    assert visitor(other.client, table).player == other.id
    submit(table, Remove(other.id))
    assert visitor(other.client, table).player == other.id
    assert follow(other.client, table, token) == 403


def test_the_loan_ends_when_the_guest_signs_in(db):
    (owner, table, token), browser = seated_guest("solo"), Client()
    follow(browser, table, token)
    merge(owner.player, account().player)
    assert browser.get(f"/t/{table}/").status_code == 403


def test_the_guests_suspension_holds_at_that_table_alone(db):
    (owner, table, token), other = seated_guest(), guest("Other")
    follow(other.client, table, token)
    bar(owner, "site")
    assert other.client.get(f"/t/{table}/").status_code == follow(Client(), table, token) == 403
    assert other.client.get("/").status_code == 200


@pytest.mark.parametrize("muted", ["lender", "borrower"])
def test_the_socket_plays_the_seat_under_the_mutes_of_both_and_lets_go_at_the_end(server, connect, muted):
    (owner, table, token), other = seated_guest(), guest("Other")
    follow(other.client, table, token)
    client = connect(server.url, table, other)
    assert client.send("say", text="Hello!")["type"] == "ack"
    bar(owner if muted == "lender" else other, "chat")
    while client.until_frame("company")["viewer"]["chat"] != "none":
        pass
    assert client.send("say", text="Oops!")["code"] == "barred"
    client.play_to_the_end()
    assert client.send("sync")["type"] == "ack"
    assert [frame for frame in client.frames if frame["type"] == "sync"][-1]["viewer"]["player"] == other.id
