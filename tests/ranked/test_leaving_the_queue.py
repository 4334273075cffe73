"""Nobody who has left the queue, by any way, is seated."""

import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import personal_data
from accounts.models import Bar
from accounts.standing import announce_change
from games import log
from games.models import Table
from ranked import queue, seating
from ranked.models import Ticket
from tests.support.people import account


@pytest.fixture
def clock(monkeypatch, transactional_db):
    """The queue's time, which a test moves on. Each request runs a round."""

    class Clock:
        now = time.time()

        @classmethod
        def time(cls):
            cls.now += 0.001
            return cls.now

    monkeypatch.setattr("ranked.pages.queue.time", Clock)
    monkeypatch.setattr("ranked.receivers.time", Clock)
    monkeypatch.setattr(seating, "PAUSE", 0)
    return Clock


def ask(person, action="wait"):
    return person.client.post("/ranked/queue/", {"action": action, "ladder": "standard"}).json()


def everyone_polls(people, times=2):
    return [[ask(person)["state"] for person in people] for _ in range(times)][-1]


def sign_out(ada):
    ada.client.post("/accounts/logout/")


def change_password_elsewhere(ada):
    ada.player.user.set_password("another")
    ada.player.user.save()
    announce_change(ada.id)


def delete_account(ada):
    personal_data.erase(ada.player)


def suspend(ada):
    Bar.objects.create(player=ada.player, barred_from="site", until=timezone.now() + timedelta(1))


def leave_in_another_browser(ada):
    other = Client()
    other.force_login(ada.player.user)
    other.post("/ranked/queue/", {"action": "leave"})


def close_the_tab(ada):
    ada.client.post("/ranked/queue/", {"action": "away"})


@pytest.mark.parametrize(
    "leave", [sign_out, change_password_elsewhere, delete_account, suspend, leave_in_another_browser, close_the_tab]
)
def test_someone_who_goes_at_the_last_moment_is_not_seated_and_holds_nobody_up(clock, leave):
    ada, *others = people = [account() for _ in range(4)]
    for person in people:
        ask(person, "join")
    assert ask(ada)["state"] == "waiting"
    assert Ticket.objects.get(player=ada.player).answered
    leave(ada)
    ask(ada)  # a poll that was on its way
    assert everyone_polls(others) == ["waiting"] * 3

    others.append(account())
    ask(others[-1], "join")
    assert everyone_polls(others) == ["seated"] * 4
    assert sorted(log.load(Table.objects.get().id).people) == [person.id for person in others]


def test_someone_whose_page_has_just_fallen_silent_is_not_seated(clock):
    """As when the network dies, the browser crashes, or the operator ends the session: the server is told nothing."""
    ada, *others = [account() for _ in range(5)]
    for person in (ada, *others):
        ask(person, "join")
    assert everyone_polls(others) == ["waiting"] * 4
    for _ in range(2):
        clock.now += queue.SILENCE * 0.6
        states = everyone_polls(others, times=3)
    assert states == ["seated"] * 4
    assert ada.id not in log.load(Table.objects.get().id).people


def test_only_a_page_that_was_searching_brings_a_ticket_back(clock):
    ada = account()
    ask(ada, "join")
    clock.now += 5
    close_the_tab(ada)
    assert (ask(ada)["state"], ask(ada, "bots")["state"]) == ("away", "away")
    assert ask(ada, "back")["waited"] == pytest.approx(5, abs=0.1)
    ask(ada, "leave")
    assert ask(ada, "back")["state"] == "idle"


def test_signing_out_gives_up_the_place_and_the_page_is_told_why(clock):
    ada = account()
    ask(ada, "join")
    sign_out(ada)
    assert not Ticket.objects.exists()
    assert ask(ada)["message"] == "You are not signed in, so you are not in the queue."


def test_a_new_search_is_not_seated_with_the_bots_that_an_abandoned_one_agreed_to(clock):
    ada = account()
    ask(ada, "join")
    Ticket.objects.update(bots_since=clock.now)
    seating.run_round("standard", clock.now + 1)  # on another's poll, which hers never follows
    assert Ticket.objects.get().party
    clock.now += queue.SILENCE + 2
    assert [ask(ada, action)["state"] for action in ("join", "wait")] == ["waiting"] * 2
