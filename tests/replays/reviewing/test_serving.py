import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psutil
import pytest

from hearts.notation import Record, parse_record
from hearts.refusal import Refusal
from hearts.rules import Rules
from replays.reviewing import serving
from replays.timeline import Timeline
from tests.hearts.test_notation import RECORD
from tests.review.records import PLANTED, reviewed
from tests.support.hands import dealt_hand
from tests.support.servers import ROOT
from tests.support.services import wait_until
from web.processes import NICENESS

pytestmark = pytest.mark.django_db


def unseen_timeline(seed):
    return Timeline.of_record(Record(Rules(), (dealt_hand(Rules(), "left", seed),)))


def test_the_servers_review_is_the_terminals_and_is_made_at_low_priority():
    record = parse_record("Totals: 80 3 40 71\n" + RECORD + RECORD[RECORD.index("Hand") : RECORD.index("7. ")])
    assert serving.review_of(Timeline.of_record(record), "client") == reviewed(record)
    assert psutil.Process(serving.reviewer.process.pid).nice() == min(psutil.Process().nice() + NICENESS, 19)


def test_a_reviewer_that_was_killed_is_replaced():
    serving.review_of(unseen_timeline(1))
    serving.reviewer.process.kill()
    assert len(serving.review_of(unseen_timeline(2)).hands) == 1


@pytest.mark.once
def test_the_reviewer_ends_with_its_server():
    program = (
        "import time; from replays.reviewing.reviewer import *; from hearts.notation import *\n"
        f"reviewer = Reviewer(); reviewer.review(HandToJudge(parse_record({RECORD!r}).hands[0]))\n"
        "print(reviewer.process.pid, flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE) as server:
        reviewer = psutil.Process(int(server.stdout.readline()))
        server.kill()
    wait_until(lambda: not reviewer.is_running() or reviewer.status() == psutil.STATUS_ZOMBIE)


def test_only_new_work_is_limited(monkeypatch):
    monkeypatch.setattr(serving.NEW_REVIEWS, "rate", "1/hour")
    first = serving.review_of(unseen_timeline(3), "eager")
    with pytest.raises(Refusal, match="a lot of reviews"):
        serving.review_of(unseen_timeline(4), "eager")
    assert serving.review_of(unseen_timeline(3), "eager") == first
    assert serving.review_of(unseen_timeline(4), "other").hands


def test_a_hand_that_several_ask_for_at_once_is_reviewed_once():
    hands = unseen_timeline(7).hands
    with patch.object(serving.reviewer, "review", wraps=serving.reviewer.review) as made, ThreadPoolExecutor() as pool:
        reviews = list(pool.map(serving.review_hands, [hands] * 4))
    assert (made.call_count, reviews) == (1, [reviews[0]] * 4)


def test_a_review_past_those_waiting_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(serving, "_places", serving.BoundedSemaphore(0))
    with pytest.raises(Refusal, match="busy"):
        serving.review_of(unseen_timeline(5), "client")


def test_one_cached_review_is_worded_for_each_reader(monkeypatch):
    timeline = Timeline.of_record(parse_record(PLANTED))
    assert serving.review_of(timeline).hands[0].decisions[-1].reason.endswith("would have ducked the queen.")
    monkeypatch.setattr(serving, "reviewer", None)
    monkeypatch.setattr(serving, "say", lambda message: message.id)
    assert serving.review_of(timeline).hands[0].decisions[-1].reason == "takes_queen"
    assert not any(b"ducked" in cached for cached in serving._known.values())
