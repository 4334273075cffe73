import pytest
from django.test import Client

from accounts.merging import merge
from games import log
from games.models import Table
from hearts.notation import Record, format_record
from hearts.rules import Rules
from replays.access import timeline_for
from replays.models import Practice
from replays.practice import compare
from replays.timeline import position
from tests.ranked.matches import finished_try
from tests.replays.games import BOTS, finished, midway, moon_shot
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def try_from(person, **fields):
    response = person.client.post("/replays/try/", fields)
    assert response.status_code == 302, response.text
    return response.url.split("/")[2]


def highest_cards(view, level=None):
    return view.legal[-3 if view.ask == "pass" else -1 :]


def test_a_try_copies_the_position_and_leaves_the_first_log_alone():
    ada, stranger = guest(), guest()
    table = finished("private", ada, rules=Rules(bonus_card="JD", hands=2))
    before, source = log.read(table), timeline_for(table, None).hands[1].hand
    practice = try_from(stranger, table=table, hand=2, card=13, seat=3)
    state, wanted = log.load(practice), position(source, 13)
    assert (state.hand.held, state.hand.plays, state.hand.direction) == (wanted.held, wanted.plays, "right")
    assert [seat.player or seat.level for seat in state.seats] == ["master", "casual", "casual", stranger.id]
    assert (state.rules.bonus_card, state.totals) == ("JD", (0, 0, 0, 0))
    assert play_on(practice).hands_played == 1
    assert log.read(table) == before


def test_a_try_from_the_pass_keeps_the_others_passes():
    ada = guest()
    table = finished("solo", ada)
    source = timeline_for(table, None).hands[0].hand
    hand = log.load(try_from(ada, table=table, hand=1, card="", seat=0)).hand
    assert hand.passed == ((), *source.passed[1:])
    assert hand.to_move == (0,)


def test_the_outcome_compares_the_two_tries():
    ada = guest()
    table = finished("solo", ada)
    first = timeline_for(table, None).hands[0]
    same, other = (try_from(ada, table=table, hand=1, card=0, seat=0) for _ in range(2))
    assert "Nothing to replay yet" in ada.client.get(f"/replays/{same}/outcome/").text
    play_on(same)
    page = ada.client.get(f"/replays/{same}/outcome/").text
    assert "The same result" in page
    assert "You chose the same cards" in page

    scores = play_on(other, choose=highest_cards).totals
    comparison = compare(Practice.objects.get(table=other), timeline_for(other, None).hands[0].hand)
    assert (comparison.scores_before, comparison.scores_after) == (first.scores, scores)
    leads = [sum(one[1:]) / 3 - one[0] for one in (first.scores, scores)]
    assert comparison.gain == pytest.approx(leads[1] - leads[0])
    assert comparison.gain != 0
    assert comparison.change.before != comparison.change.after
    heading = "Better this time" if comparison.gain > 0 else "Worse this time"
    assert heading in ada.client.get(f"/replays/{other}/outcome/").text


def test_the_outcome_says_who_shot_the_moon():
    ada = guest()
    practice = try_from(ada, table=moon_shot("solo", ada), hand=1, card=0, seat=0)
    play_on(practice)
    page = ada.client.get(f"/replays/{practice}/outcome/").text
    assert "Worse this time" in page
    assert "The first time, you shot the moon." in page


def test_only_its_player_learns_which_game_a_try_came_from():
    ada, signed_in = guest(), account()
    table = finished("private", ada)
    practice = try_from(ada, table=table, hand=1, card=4, seat=0)
    play_on(practice)
    assert table not in Client().get(f"/replays/{practice}/").text
    assert signed_in.client.get(f"/replays/{practice}/outcome/").status_code == 404
    merge(ada.player, signed_in.player)
    assert table in signed_in.client.get(f"/replays/{practice}/outcome/").text


def test_an_unsaved_record_can_be_played_on_from_where_it_stops():
    ada = guest()
    hand = play_on(open_match("solo", (ada.id, *BOTS)), midway(0)).hand
    record = format_record(Record(hand.rules, (hand,)))
    practice = try_from(ada, record=record, hand=1, card=len(hand.plays), seat=1)
    assert log.load(practice).hand.held == hand.held
    play_on(practice)
    assert "how it could have ended" in ada.client.get(f"/replays/{practice}/outcome/").text


def test_positions_that_cannot_be_tried_are_refused_and_open_nothing():
    ada = account()
    running = open_match("public", (ada.id, *BOTS), Rules())
    ranked = open_match("ranked", (ada.id, *BOTS), Rules())
    for table in (running, ranked):
        play_on(table, midway(1))
    usual = {"table": running, "hand": 1, "card": 4, "seat": 0}
    for change, words in [
        ({"hand": 2}, "no such position"),
        ({"hand": ""}, "no such position"),
        ({"card": 53}, "no such position"),
        ({"seat": 4}, "no such position"),
        ({"card": 52}, "Nothing is left to play for"),
        ({"table": ranked}, "once the match is over"),
        ({"table": "nosuchtable1"}, "no such game"),
        ({"table": "", "record": "nonsense"}, "Line 1"),
    ]:
        response = ada.client.post("/replays/try/", usual | change)
        assert 400 <= response.status_code < 500
        assert words in response.text
    assert Table.objects.count() == 2


def test_a_daily_deal_is_tried_again_only_once_its_day_is_over():
    ada = account()
    asked = {"table": finished_try(ada.player), "hand": 1, "card": 4, "seat": 0}
    response = ada.client.post("/replays/try/", asked)
    assert response.status_code == 403
    assert "once the day is over" in response.text
