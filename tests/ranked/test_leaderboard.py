import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Bar, Player
from ranked.leaderboard import history, leaders, rank_of
from ranked.models import LadderRating, Step
from tests.support.people import account

pytestmark = pytest.mark.django_db


def standing(player, rating, days_ago=0, **fields):
    if isinstance(player, str):
        player = Player.objects.create(name=player)
    usual = {"ladder": "standard", "mu": 0, "sigma": 0.3, "provisional": False, "matches": 20, "wins": 5}
    played_at = timezone.now() - timedelta(days_ago)
    return LadderRating.objects.create(player=player, rating=rating, played_at=played_at, **usual | fields)


def names(response):
    return names_in(response.text.split('id="provisional"')[0])


def names_in(text):
    return re.findall(r'<th scope="row"><a href="/players/\d+/"><bdi>(.*?)</bdi>', text)


def test_only_active_settled_unbarred_players_of_the_ladder_are_listed(client):
    listed = [standing("Second", 1500), standing("<b>First</b>", 1600, days_ago=29), standing("Third", 1500)]
    hidden = [standing("New", 1900, provisional=True), standing("Gone", 1900, days_ago=31), standing("Barred", 1900)]
    Bar.objects.create(player=hidden[2].player, barred_from="ranked", until=timezone.now() + timedelta(1))
    standing(listed[0].player, 1400, ladder="omnibus")
    assert names(client.get("/leaderboard/")) == ["&lt;b&gt;First&lt;/b&gt;", "Second", "Third"]
    assert names(client.get("/leaderboard/?ladder=Omnibus")) == ["Second"]
    assert [rank_of(one) for one in listed + hidden] == [2, 1, 3, None, None, None]


def test_provisional_players_are_listed_apart_from_their_first_match(client):
    for name, rating, fields in [
        ("Second", 1190, {"matches": 1}),
        ("First", 1350, {}),
        ("Gone", 1400, {"days_ago": 31}),
        ("All void", 1200, {"matches": 0}),
    ]:
        standing(name, rating, provisional=True, **fields)
    page = client.get("/leaderboard/")
    assert (names(page), names_in(page.text)) == ([], ["First", "Second"])
    assert "1350?" in page.text and "Only matches from the ranked queue count" in page.text


def test_pages_join_up_and_the_number_of_queries_is_fixed():
    ada = account()
    own = standing(ada.player, 1010)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            ada.client.get("/leaderboard/")
        return len(captured)

    few = queries()
    for number in range(70):
        standing(f"P{number}", 1000 + number)
    assert queries() == few
    first, second = (ada.client.get(f"/leaderboard/?page={page}") for page in (1, 2))
    assert names(first) + names(second) == [row.player.name for row in leaders("standard", 0, 100)]
    assert (len(names(first)), names(second).index(ada.player.name) + 51, rank_of(own)) == (50, 60, 60)
    assert 'page=2#you">Number 60' in first.text
    assert ('rel="next"' in first.text, 'rel="next"' in second.text) == (True, False)
    assert "not that long" in ada.client.get("/leaderboard/?page=200").text


@pytest.mark.parametrize("query", ["page=0", "page=201", "page=two", "page=²", f"page={'9' * 30}", "ladder=blitz"])
def test_a_bad_address_is_refused_with_its_reason(client, query):
    response = client.get(f"/leaderboard/?{query}")
    assert response.status_code == 400
    assert "whole number" in response.text or "no such ladder" in response.text


@pytest.mark.parametrize(("steps", "expected"), [(1, 1), (7, 7), (120, 120), (1000, 120)])
def test_a_history_is_bounded_and_keeps_both_ends(steps, expected):
    own = standing("Ada", 1500, steps=steps)
    same = {"ladder": "standard", "table_id": "t", "at": own.played_at, "change": 1, "provisional": False}
    Step.objects.bulk_create(
        Step(player=own.player, number=number, rating=number, refund=False, **same) for number in range(1, steps + 1)
    )
    ratings = [step.rating for step in history(own)]
    assert (len(ratings), ratings[0], ratings[-1], ratings) == (expected, 1, steps, sorted(ratings))
