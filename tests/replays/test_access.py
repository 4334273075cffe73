from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from daily import tries
from games import log
from games.embargo import today
from games.writing import submit
from hearts.notation import Record
from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table import commands as c
from replays.access import require_reviewable, timeline_for
from replays.search import Search, find_games
from replays.timeline import Timeline, position
from tests.ranked.matches import finished_try
from tests.replays.games import BOTS, midway
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def listed_to(viewer):
    return [game.table.id for game in find_games(viewer, Search(), 10)[0]]


def test_a_hand_is_replayed_once_it_is_over_and_no_card_of_the_next_is_given():
    ada = guest("Ada")
    table = open_match("public", (ada.id, *BOTS), Rules())
    play_on(table, midway(0))
    assert timeline_for(table, ada.id).hands == ()
    state = play_on(table, midway(1))
    for viewer in (ada.id, None):
        timeline = timeline_for(table, viewer)
        (played,) = timeline.hands
        assert played.hand == position(played.hand, 52)
        assert played.totals == state.totals
        assert [sitter.name for sitter in played.sitters] == ["Ada", "Comet", "Orion", "Vega"]
        events = msgspec.to_builtins([entry.event for entry in timeline.entries])
        assert {event["hand"] for event in events if "hand" in event} == {1}
        assert sum(event["kind"] == "trick_taken" for event in events) == 13
        assert state.opened.secret not in str(events)


def test_a_hand_cut_short_by_a_moderator_is_never_replayed():
    table = open_match("public", (guest().id, *BOTS))
    play_on(table, midway(0))
    submit(table, c.Close())
    assert timeline_for(table, None).hands == ()


def test_a_ranked_match_is_reviewed_only_after_its_end():
    table = open_match("ranked", (account().id, *BOTS), Rules(hands=2))
    play_on(table, midway(1))
    with pytest.raises(Refusal, match="once it is over"):
        require_reviewable(timeline_for(table, None))
    play_on(table)
    assert timeline_for(table, None).reviewable


def test_todays_deals_are_shown_only_to_those_who_have_finished(monkeypatch):
    done, playing = guest(), guest()
    table = finished_try(done.player)
    play_on(tries.start(playing.player, today()).table_id, midway(1))
    assert len(timeline_for(table, done.id).hands) == 4
    for viewer in (playing.id, None):
        assert table not in listed_to(viewer)
        with pytest.raises(Refusal, match="Until midnight"):
            timeline_for(table, viewer)
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert len(timeline_for(table, None).hands) == 4
    assert table in listed_to(None)


@pytest.mark.parametrize(("kind", "to_all"), [("solo", False), ("private", False), ("public", True), ("ranked", True)])
def test_a_game_is_listed_by_its_kind_and_open_to_anyone_with_its_link(kind, to_all):
    ada, other = account(), guest()
    table = open_match(kind, (ada.id, *BOTS), Rules(hands=1))
    assert not listed_to(ada.id)
    play_on(table)
    assert listed_to(ada.id) == [table]
    assert listed_to(other.id) == listed_to(None) == [table] * to_all
    assert timeline_for(table, None).winners == log.load(table).winners


def test_a_record_is_replayed_without_being_stored_as_far_as_it_goes():
    table = open_match("solo", (guest().id, *BOTS))
    hand = play_on(table, midway(0)).hand
    timeline = Timeline.of_record(Record(hand.rules, (hand,), ("Ann", "Bo", "Cy", "Di")))
    assert [played.hand for played in timeline.hands] == [hand]
    assert [sitter.name for sitter in timeline.sitters] == ["Ann", "Bo", "Cy", "Di"]
