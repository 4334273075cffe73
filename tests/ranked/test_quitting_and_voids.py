"""What a player is told of a quit or a void."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.writing import submit
from hearts.table.commands import Leave, Remove, Void
from ranked import rater
from ranked.leaderboard import history, ratings_of
from ranked.ratings import NEWCOMER
from ranked.timeouts import next_time_out, rounded_up
from tests.ranked.matches import rated_match
from tests.support.matches import open_match, play_on
from tests.support.people import account
from words.saying import in_english

pytestmark = pytest.mark.django_db


def rating(person):
    return ratings_of(person.id)["standard"].rating


def page(person, path):
    return " ".join(person.client.get(path, headers={"Accept": "text/html"}).text.split())


def test_a_quitter_is_told_of_the_loss_before_and_after_it_comes():
    ada, ben = account(), account()
    table = open_match("ranked", [ada.id, ben.id, "casual", "casual"])
    assert next_time_out(ada.id, timezone.now()) == timedelta(minutes=5)
    submit(table, Leave(), ada.id)
    assert next_time_out(ada.id, timezone.now()) == timedelta(minutes=15)
    assert "you will be rated last, and lose points" in page(ada, "/ranked/")
    assert "You can queue again in 5 minutes" in page(ada, "/")
    assert "quit-notice" not in page(ben, "/ranked/")
    play_on(table)
    rater.settle(table)
    assert f"took your rating from 1200 to {rating(ada)}" in page(ada, "/ranked/")
    submit(table, Void())
    assert "quit-notice" not in page(ada, "/ranked/")


def test_someone_removed_is_told_of_the_loss_and_has_no_time_out():
    ada = account()
    submit(open_match("ranked", [ada.id, account().id, "casual", "casual"]), Remove(ada.id))
    assert "you will be rated last" in page(ada, "/ranked/")
    assert next_time_out(ada.id, timezone.now()) == timedelta(minutes=5)


@pytest.mark.parametrize(
    ("seconds", "words"), [(1, "1 minute"), (61, "2 minutes"), (3600, "60 minutes"), (5401, "2 hours")]
)
def test_a_time_out_is_rounded_up(seconds, words):
    assert in_english(rounded_up(timedelta(seconds=seconds))) == words


def test_a_history_is_drawn_as_if_void_matches_had_not_been_played():
    ada, *others = four = [account() for _ in range(4)]
    seats = [person.id for person in four]
    peak = rated_match(seats, quitters=[person.id for person in others])
    best = rating(ada)
    later = [rated_match(seats, quitters=seats) for _ in range(2)]

    def void(table):
        submit(table, Void())
        rater.settle(table)
        return history(ratings_of(ada.id)["standard"])

    steps = void(peak)
    assert [step.table_id for step in steps] == later
    ratings = [steps[0].rating_before, *(step.rating for step in steps)]
    assert ratings[0] == pytest.approx(NEWCOMER.shown, abs=1)
    assert (ratings[-1], max(ratings) < best) == (rating(ada), True)
    assert [(step.table_id, step.rating) for step in void(later[1])] == [(later[0], rating(ada))]
    assert void(later[0]) == []
