import re

import pytest
from django.test import Client

from accounts.merging import merge
from games import log
from games.models import Table
from hearts.notation import Record, format_record
from hearts.rules import Rules
from replays.access import timeline_for
from replays.comparison import compare
from replays.timeline import position
from tests.hearts.test_notation import RECORD
from tests.ranked.matches import finished_try
from tests.replays.games import BOTS, finished, midway, moon_shot, north_grabs
from tests.support.matches import lowest_cards, open_match, play_on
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
    comparison = compare(first, timeline_for(other, None).hands[0], 0)
    assert comparison.after.scores == scores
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


def outcome_of(person, practice, **options):
    play_on(practice, **options)
    return person.client.get(f"/replays/{practice}/outcome/")


def names_over_the_tries(page):
    return [[sitter.name for (sitter,) in seats] for _, seats, _, _ in page.context["tries"]]


def test_the_first_time_goes_under_the_names_of_those_who_played_it():
    ada, bo, cy = guest("Ada"), guest("Bo"), guest("Cy")
    page = outcome_of(cy, try_from(cy, table=moon_shot("public", ada, bo), hand=1, card=0, seat=1))
    assert names_over_the_tries(page) == [["Ada", "Bo", "Orion", "Vega"], ["Luna", "Cy", "Orion", "Vega"]]
    assert "The first time, <bdi>Ada</bdi> shot the moon." in page.text
    assert "Your points the first time" not in page.text
    page = outcome_of(cy, try_from(cy, record=RECORD, hand=1, card=0, seat=1))
    assert names_over_the_tries(page)[0] == ["Ada", "Ben", "Cy", "Dee"]


def test_a_card_is_called_a_change_only_if_it_was_played_from_the_same_position():
    def bots_differ(view, level):
        return (lowest_cards if view.seat == 0 else highest_cards)(view)

    ada = guest()
    table = finished("solo", ada)
    page = outcome_of(ada, try_from(ada, table=table, hand=1, card=0, seat=0), choose=bots_differ)
    assert page.context["comparison"].change.seat != 0
    assert re.search(r"the same as the first time until trick 1, where <bdi>\w+</bdi> played", page.text)
    assert "you played" not in page.text


def test_both_tries_are_scored_as_the_match_stood():
    ada = guest()
    table = open_match("solo", (ada.id, *BOTS), Rules(moon="best"), seed=85, totals=(60, 90, 10, 20))
    play_on(table, lambda state: state.hands_played == 1, north_grabs)
    for source in ({"table": table}, {"record": ada.client.get(f"/download/{table}.txt").text}):
        page = outcome_of(ada, try_from(ada, **source, hand=1, card=0, seat=0), choose=north_grabs)
        assert (page.context["before"], page.context["after"]) == (-26, -26)
        assert "The same result" in page.text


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
