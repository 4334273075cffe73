import threading
import time

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.personal_data import erase
from accounts.signals import erasing, exporting
from games import log
from games.models import Event
from games.projections import rebuilding
from games.verifying import verify
from games.writing import submit
from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table.commands import Close, Leave, Remove, Void
from ranked import rater, tasks
from ranked.leaderboard import ratings_of
from ranked.models import LadderCounter, LadderRating, Step
from ranked.ratings import NEWCOMER, bot_skill
from tests.ranked.matches import finished_try, rated_match
from tests.support.matches import open_match, play_on
from tests.support.people import account

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return [account().id for _ in range(4)]


def rating(player):
    return ratings_of(player)["standard"].rating


def facts(kind):
    return Event.objects.filter(kind=kind).count()


def rows():
    return [list(model.objects.order_by("pk").values()) for model in (LadderRating, Step, LadderCounter)]


def test_the_win_is_rated_and_second_place_is_not(four):
    state = log.load(rated_match(four))
    (winner,) = state.winners
    losers = [seat for seat in range(4) if seat != winner]
    assert len({state.totals[seat] for seat in losers}) > 1
    assert len({rating(four[seat]) for seat in losers}) == 1
    assert rating(four[losers[0]]) < NEWCOMER.shown < rating(four[winner])
    assert [change.after.shown for change in state.rating.changes] == [rating(player) for player in four]
    assert [ratings_of(player)["standard"].wins for player in four] == [seat == winner for seat in range(4)]


def test_bots_keep_their_ratings_and_each_ladder_has_its_own_numbers():
    ada = account().id
    seats = [ada, "casual", "master", "beginner"]
    first, omnibus = rated_match(seats), rated_match(seats, rules=Rules(bonus_card="JD", target=25))
    rated = [log.load(table).rating for table in (first, omnibus, rated_match(seats, seed=1))]
    assert [(fact.ladder, fact.number) for fact in rated] == [("standard", 1), ("omnibus", 1), ("standard", 2)]
    assert rated[1].changes[0].before == NEWCOMER
    assert rated[2].changes[0].before == rated[0].changes[0].after
    assert [(bot.before, bot.after) for bot in rated[2].changes[1:]] == [(bot_skill(one),) * 2 for one in seats[1:]]


def test_a_quitter_is_rated_below_the_others_even_if_the_stand_in_scores_lowest(four):
    (would_win,) = log.load(rated_match([account().id for _ in range(4)])).winners
    state = log.load(rated_match(four, quitters=[four[would_win]]))
    assert min(state.totals) == state.totals[would_win]
    (winner,) = state.winners
    others = [rating(player) for seat, player in enumerate(four) if seat not in (winner, would_win)]
    assert rating(four[would_win]) < min(others) == max(others) < NEWCOMER.shown < rating(four[winner])


def test_resigning_against_bots_ends_the_match_and_is_rated():
    ada = account().id
    rated_match([ada, "casual", "casual", "casual"], quitters=[ada])
    assert rating(ada) < NEWCOMER.shown - 50


def test_being_removed_is_rated_as_quitting(four):
    table = open_match("ranked", four)
    submit(table, Remove(four[0]))
    submit(table, Leave(), four[1])
    play_on(table)
    rater.settle(table)
    assert rating(four[0]) == rating(four[1]) < min(rating(four[2]), rating(four[3]))


def test_a_match_is_rated_once_and_only_if_it_was_finished(four):
    table, running, closed, void = rated_match(four), *(open_match("ranked", four) for _ in range(3))
    submit(closed, Close())
    play_on(void)
    submit(void, Void())
    before = rows()
    for each in (table, running, closed, void):
        rater.settle(each)
    tasks.RATER.catch_up(time.time())
    assert (facts("match_rated"), facts("rating_refunded"), rows()) == (1, 0, before)


def test_lost_tasks_are_made_up_for_in_the_order_that_matches_ended(four):
    tables = [open_match("ranked", four, seed=seed) for seed in range(3)]
    for table in reversed(tables):
        play_on(table)
    tasks.RATER.catch_up(time.time())
    assert [log.load(table).rating.number for table in tables] == [3, 2, 1]


def test_voiding_the_last_match_puts_everyone_back(four):
    rated_match(four)
    before = [ratings_of(player)["standard"] for player in four]
    submit(rated_match(four, seed=1), Void())
    tasks.RATER.catch_up(time.time())
    tasks.RATER.catch_up(time.time())
    assert facts("rating_refunded") == 1
    for old in before:
        now = ratings_of(old.player_id)["standard"]
        assert (now.rating, now.matches, now.wins) == (old.rating, old.matches, old.wins)
        assert (now.mu, now.sigma) == pytest.approx((old.mu, old.sigma), abs=1e-5)


def test_victims_of_an_old_match_get_their_points_back_and_a_rebuild_agrees(four):
    rigged = rated_match(four, quitters=four[:1])
    for seed in (1, 2):
        rated_match(four, seed)
    before = [rating(player) for player in four]
    submit(rigged, Void())
    rater.settle(rigged)
    moved = [change.after.shown - change.before.shown for change in log.load(rigged).rating.changes]
    assert [old - rating(player) for old, player in zip(before, four, strict=True)] == pytest.approx(moved, abs=1)
    rated_match(four, seed=3)

    built = rows()
    assert built[2] == [{"ladder": "standard", "facts": 5}]
    LadderRating.objects.update(rating=3000)
    LadderCounter.objects.all().delete()
    rebuilding.send(None)
    assert rows() == built


def test_a_deleted_account_is_gone_from_the_ladders_for_good(four):
    ada = account()
    table = rated_match([ada.id, *four[1:]])
    sections = {name: part for _, some in exporting.send(None, player=ada.player) for name, part in some.items()}
    assert [row["rating"] for row in sections["ratings"] + sections["rating_history"]] == [rating(ada.id)] * 2

    erasing.send(None, player=ada.player)
    ada.player.user.delete()
    submit(table, Void())
    rater.settle(table)
    built = rows()
    rebuilding.send(None)
    assert rows() == built
    assert ratings_of(ada.id) == {}
    assert rating(four[1]) == NEWCOMER.shown


def test_an_account_in_a_ranked_match_cannot_be_deleted_but_a_time_out_does_not_stop_it(four):
    ada = account()
    table = open_match("ranked", [ada.id, *four[1:]])
    with pytest.raises(Refusal, match="in a ranked match"):
        erase(ada.player)
    submit(table, Leave(), ada.id)
    erase(ada.player)
    assert not ada.player.bars.exists()


@pytest.mark.django_db(transaction=True)
def test_racing_raters_number_each_match_once_and_lose_no_update(four):
    tables = [open_match("ranked", four, seed=seed) for seed in range(4)]
    for table in tables:
        for player in four:
            submit(table, Leave(), player)
    start = threading.Barrier(4)

    def settle_all(first):
        start.wait()
        for table in tables[first:] + tables[:first]:
            rater.settle(table)
        connection.close()

    threads = [threading.Thread(target=settle_all, args=[first]) for first in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    rated = sorted((log.load(table).rating for table in tables), key=lambda fact: fact.number)
    assert [fact.number for fact in rated] == [1, 2, 3, 4]
    assert [fact.changes[0].before for fact in rated[1:]] == [fact.changes[0].after for fact in rated[:-1]]


def test_the_log_verifies_after_ratings_refunds_and_daily_tries(four):
    void, _ = rated_match(four, quitters=four[:1]), rated_match(four, seed=1)
    submit(void, Void())
    finished_try(account().player)
    tasks.RATER.catch_up(time.time())
    call_command("rebuild_projections", verbosity=0)
    built = rows()
    verify()
    LadderRating.objects.update(wins=9)
    with pytest.raises(Refusal):
        verify()
    call_command("rebuild_projections", verbosity=0)
    assert rows() == built
