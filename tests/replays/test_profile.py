import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.merging import merge
from accounts.models import Player
from games.writing import submit
from hearts.rules import Rules
from hearts.table.commands import Leave
from ranked.leaderboard import ratings_of
from replays import careers
from replays.access import timeline_for
from replays.reviewing.serving import review_of
from replays.tally import tally
from tests.ranked.matches import rated_match
from tests.replays.games import BOTS, ONE_HAND, finished, midway
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def play_ranked(person, seeds):
    for seed in seeds:
        tally(table := rated_match((person.id, *BOTS), seed, rules=ONE_HAND))
    return table


def test_a_profile_shows_ratings_and_history_and_hides_private_games_from_strangers():
    ada = account()
    ranked, solo = play_ranked(ada, range(2)), finished("solo", ada)
    own, public = ada.client.get(f"/players/{ada.id}/"), Client().get(f"/players/{ada.id}/")
    assert (own.context["career"].matches, public.context["career"].matches) == (3, 2)
    assert f"/replays/{solo}/" in own.text
    assert solo not in public.text
    assert f"/replays/{ranked}/" in public.text
    (ladder,) = public.context["ladders"]
    ratings = [point["value"] for point in ladder["points"]]
    assert (len(ratings), ratings[-1]) == (3, ratings_of(ada.id)["standard"].rating)
    assert public.context["games"][0].rating_change == ratings[2] - ratings[1]
    assert "Provisional" in public.text
    ada.player.ratings.update(provisional=False)
    assert "1st on the leaderboard" in Client().get(f"/players/{ada.id}/").text


def test_a_profile_makes_as_many_queries_after_many_matches_as_after_one():
    ada, stranger = account(), account()
    counts = []
    for seeds in (range(1), range(1, 12)):
        play_ranked(ada, seeds)
        with CaptureQueriesContext(connection) as queries:
            assert stranger.client.get(f"/players/{ada.id}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_resigning_a_ranked_match_in_its_first_hand_is_a_loss_in_the_history():
    ada = account()
    tally(table := rated_match((ada.id, *BOTS), quitters=[ada.id]))
    page = Client().get(f"/players/{ada.id}/")
    assert (page.context["career"].matches, page.context["career"].win_percent) == (1, 0)
    assert [game.table.id for game in page.context["games"]] == [table]
    assert Client().get(f"/players/{ada.id}/trend/").json() == {"points": [], "waiting": 0}


def test_the_block_button_blocks_and_then_unblocks():
    ada, bo = account(), guest()
    url = f"/players/{ada.id}/"
    assert 'value="block"' in bo.client.get(url).text
    assert f"/report/?player={ada.id}" in bo.client.get(url).text
    blocked = bo.client.post("/account/blocks/", {"player": ada.id, "action": "block", "next": url}, follow=True)
    assert 'value="unblock"' in blocked.text
    assert "/report/" not in ada.client.get(url).text


def test_a_former_guest_leads_to_their_account_and_a_deleted_player_has_no_profile():
    visitor, ada = guest(), account()
    merge(visitor.player, ada.player)
    assert Client().get(f"/players/{visitor.id}/").url == f"/players/{ada.id}/"
    Player.objects.filter(id=ada.id).update(deleted=True)
    for path in (f"{ada.id}/", f"{ada.id}/trend/", "0/", f"{10**30}/"):
        assert Client().get(f"/players/{path}").status_code == 404


def test_the_trend_is_the_reviews_points_lost_a_few_matches_at_a_time(monkeypatch):
    monkeypatch.setattr(careers, "HANDS_AT_ONCE", 1)
    ada = account()
    tables = [finished("public", ada, rules=Rules(hands=2)), finished("solo", ada, seed=1)]
    url = f"/players/{ada.id}/trend/"
    assert ada.client.get(url).json()["waiting"] == 1
    trend = ada.client.get(url).json()
    assert ([point["table"] for point in trend["points"]], trend["waiting"]) == (tables, 0)
    for point in trend["points"]:
        lost = review_of(timeline_for(point["table"], None)).seats[0].points_lost_a_hand
        assert point["value"] == pytest.approx(lost, abs=0.02)
    assert [point["table"] for point in Client().get(url).json()["points"]] == tables[:1]


def test_the_trend_leaves_out_what_a_bot_played_after_the_player_left():
    ada = account()
    table = open_match("ranked", (ada.id, account().id, *BOTS[:2]), ONE_HAND)
    played = len(play_on(table, midway(0)).hand.plays)
    submit(table, Leave(), ada.id)
    play_on(table)
    tally(table)
    own = [one for one in review_of(timeline_for(table, None)).hands[0].decisions if one.seat == 0]
    (point,) = ada.client.get(f"/players/{ada.id}/trend/").json()["points"]
    assert point["value"] == pytest.approx(sum(one.cost for one in own if one.played < played))
    assert point["value"] < sum(one.cost for one in own)
