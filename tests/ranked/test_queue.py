import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Bar, Block
from games import log
from games.models import Sitting, Table
from games.writing import submit
from hearts.refusal import Refusal
from hearts.rules import PRESETS
from hearts.table import commands as c
from hearts.table.clock import countdown
from ranked import queue, seating
from ranked.models import Ticket
from ranked.timeouts import timed_out_until
from tests.ranked.matches import rated_match
from tests.support.hands import bots_command
from tests.support.matches import lowest_cards, open_match
from tests.support.people import account, guest
from tests.support.services import wait_until
from words.saying import in_english


def joined(count, now, ladder="standard"):
    people = [account() for _ in range(count)]
    for person in people:
        queue.join(person.player, ladder, now)
    return people


def post(person, action, **fields):
    return person.client.post("/ranked/queue/", {"action": action, **fields})


def poll(people, now):
    for person in people:
        queue.keep_alive(queue.ticket_of(person.id, now), now)
    seating.run_round("standard", now)


@pytest.fixture
def now():
    return time.time()


@pytest.mark.parametrize(("ladder", "target"), [("standard", 100), ("omnibus", 75)])
def test_four_are_seated_at_the_ladders_rules_and_the_normal_pace(db, now, ladder, target):
    people = joined(4, now, ladder)
    assert queue.lengths(now) == {"standard": 0, "omnibus": 0, ladder: 4}
    seating.run_round(ladder, now)
    state = log.load(Table.objects.get().id)
    assert sorted(state.people) == [person.id for person in people]
    assert (state.rules, state.rules.target, state.opened.pace) == (PRESETS[ladder], target, "normal")
    assert (state.status, queue.lengths(now)[ladder]) == ("playing", 0)


def test_alone_in_the_queue_bots_are_offered_after_twenty_seconds_and_never_forced(db, now):
    (ada,) = joined(1, now)
    queue.agree_to_bots(ada.id, now + 19)
    queue.come_back(ada.id, now + 20)
    seating.run_round("standard", now + 20)
    assert not Table.objects.exists()
    queue.agree_to_bots(ada.id, now + 20)
    seating.run_round("standard", now + 20)
    assert sorted(Sitting.objects.values_list("level", flat=True)) == ["", "beginner", "beginner", "beginner"]


def test_three_people_on_a_server_end_up_at_one_table(db, now):
    (first,), others = joined(1, now), joined(2, now + 18)
    queue.come_back(first.id, now + 20)
    queue.agree_to_bots(first.id, now + 20)
    seating.run_round("standard", now + 21)
    for person in others:
        queue.agree_to_bots(person.id, now + 22)
    seating.run_round("standard", now + 23)
    poll([first, *others], now + 24)
    assert len(log.load(Table.objects.get().id).people) == 3


@pytest.mark.parametrize("hindrance", ["silent", "away", "left", "barred", "blocked", "other ladder"])
def test_nobody_is_seated_who_should_not_be(db, now, hindrance):
    others, (ada,) = joined(3, now), joined(1, now - 11 * (hindrance == "silent"))
    match hindrance:
        case "away":
            queue.step_away(ada.id, now)
        case "left":
            queue.leave(ada.id)
        case "barred":
            Bar.objects.create(player=ada.player, barred_from="ranked", until=timezone.now() + timedelta(1))
        case "blocked":
            Block.objects.create(player=others[1].player, blocked=ada.player)
        case "other ladder":
            queue.join(ada.player, "omnibus", now)
    seating.run_round("standard", now)
    assert not Table.objects.exists()


def test_a_reload_keeps_the_place_and_a_long_silence_loses_it(db, now):
    (ada,) = joined(1, now)
    queue.step_away(ada.id, now + 5)
    queue.come_back(ada.id, now + 6)
    assert [one.waited for one in seating.read_queue("standard", now + 6)] == [6]
    assert queue.ticket_of(ada.id, now + 600) is None


def test_the_last_matchs_players_are_not_put_straight_back_together(db, now):
    people = [account() for _ in range(4)]
    rated_match([person.id for person in people])
    for person in people:
        queue.join(person.player, "standard", now)
    Ticket.objects.update(strength=0)
    seating.run_round("standard", now)
    assert Table.objects.count() == 1
    Ticket.objects.update(seen=now + 20)
    seating.run_round("standard", now + 20)
    assert Table.objects.count() == 2


def test_a_pairing_made_from_a_stale_queue_seats_nobody(db, now):
    joined(7, now)
    stale = seating.read_queue("standard", now)
    stale.sort()
    assert seating.seat("standard", stale[3:], now)
    assert seating.seat("standard", stale[:4], now) is None
    assert (Table.objects.count(), queue.lengths(now)["standard"]) == (1, 3)


def test_someone_in_a_ranked_match_cannot_queue_until_it_is_over(db, now):
    ada, *_ = joined(4, now)
    seating.run_round("standard", now)
    table = Table.objects.get().id
    for action in ("leave", "join", "bots"):
        assert post(ada, action, ladder="omnibus").json()["url"] == f"/t/{table}/"
    assert f"/t/{table}/" in ada.client.get("/ranked/").text
    submit(table, c.Close())
    assert post(ada, "join", ladder="omnibus").json()["state"] == "waiting"


def test_each_quit_brings_a_longer_time_out_and_a_void_forgives_it(db):
    ada, minutes = account(), []
    for _ in range(6):
        table = open_match("ranked", [ada.id, "casual", "casual", "casual"])
        left = submit(table, c.Leave(), ada.id).ended_at
        minutes.append(round((timed_out_until(ada.id, timezone.now()).timestamp() - left) / 60))
    assert minutes == [5, 15, 60, 240, 1440, 1440]
    refused = post(ada, "join", ladder="standard")
    assert (refused.status_code, "queue again in 24 hours" in refused.json()["message"]) == (403, True)
    assert "queue again in 24 hours" in post(ada, "wait").json()["barred"]
    assert timed_out_until(ada.id, timezone.now() + timedelta(hours=25)) is None
    for table in Table.objects.all():
        submit(table.id, c.Void())
    assert post(ada, "join", ladder="standard").json()["state"] == "waiting"


def test_leaving_an_unrated_match_costs_nothing(db, now):
    ada = account()
    submit(open_match("public", [ada.id, "casual", "casual", "casual"]), c.Leave(), ada.id)
    assert timed_out_until(ada.id, timezone.now()) is None


def test_a_match_against_bots_cannot_be_parked(db, now, monkeypatch):
    ada = account()
    table = open_match("ranked", [ada.id, "casual", "casual", "casual"], PRESETS["standard"])
    state = log.load(table)
    while not state.over:
        moment = countdown(state)
        monkeypatch.setattr("games.writing._now", lambda: moment or state.digest[-1].at)
        state = submit(table, c.Tick() if moment else bots_command(state, lowest_cards))
    assert (state.status, state.departures[0].reason) == ("finished", "abandoned")
    assert state.ended_at - state.opened_at < 15 * 60
    with pytest.raises(Refusal) as refused:
        queue.join(ada.player, "standard", state.ended_at + 1)
    assert "5 minutes" in in_english(refused.value.message)


def test_ranked_is_for_accounts(db, client):
    visitor = guest()
    assert post(visitor, "join", ladder="standard").status_code == 403
    assert client.post("/ranked/queue/", {"action": "join", "ladder": "standard"}).status_code == 403
    assert "Ranked play needs an account" in visitor.client.get("/ranked/").text
    assert not Ticket.objects.exists()


def test_bad_requests_name_their_cause_and_keep_the_place(db):
    ada = account()
    assert post(ada, "join", ladder=" Omnibus ").json()["name"] == "Omnibus"
    assert "standard and omnibus" in post(ada, "join", ladder="blitz").json()["message"]
    assert "join, wait" in post(ada, "jump").json()["message"]
    assert post(ada, "bots").json()["bots"] == "later"


def test_a_bar_takes_a_waiting_player_out_of_the_queue(db, now):
    (ada,) = joined(1, now)
    Bar.objects.create(player=ada.player, barred_from="ranked", until=timezone.now() + timedelta(1), reason="Feeding.")
    assert "Feeding." in post(ada, "wait").json()["message"]
    assert post(ada, "join", ladder="standard").status_code == 403
    assert not Ticket.objects.exists()


def test_racing_rounds_never_seat_anyone_twice(transactional_db, now):
    joined(24, now)
    everyone = sorted(seating.read_queue("standard", now))

    def seat_from(offset):
        order = everyone[offset:] + everyone[:offset]
        for start in range(0, 24, 4):
            seating.seat("standard", order[start : start + 4][:: -1 if offset % 2 else 1], now)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(seat_from, range(4)))
    seats = list(Sitting.objects.values_list("player", "table"))
    assert len(seats) == 4 * Table.objects.count() >= 16
    assert sorted(seats) == sorted(Ticket.objects.exclude(table=None).values_list("player", "table"))


def test_people_who_join_both_ladders_through_every_web_process_at_once_get_one_seat(server):
    people, token = [account() for _ in range(12)], "t" * 32

    def wait_for_a_seat(person, url, first_ladder):
        headers = {"Cookie": f"{person.cookie}; csrftoken={token}", "X-CSRFToken": token}
        with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:

            def ask(ladder):
                return client.post("/ranked/queue/", data={"action": "join", "ladder": ladder}).json().get("url")

            ask(first_ladder)
            return wait_until(lambda: ask("standard"), every=seating.PAUSE)

    tabs = [
        (person, server.urls[tab], ladder) for person in people for tab, ladder in [(0, "omnibus"), (-1, "standard")]
    ]
    with ThreadPoolExecutor(len(tabs)) as pool:
        found = list(pool.map(wait_for_a_seat, *zip(*tabs, strict=True)))
    assert found[::2] == found[1::2]
    seats = Sitting.objects.filter(player__in=[person.id for person in people]).order_by("player")
    assert [f"/t/{seat.table_id}/" for seat in seats] == found[::2]
    for table in {seat.table_id for seat in seats}:
        submit(table, c.Close())
