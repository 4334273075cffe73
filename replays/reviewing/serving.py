"""Reviews for pages and the API: allowed, cached, limited, and made outside the server's process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from threading import BoundedSemaphore, Condition
from typing import TypeAlias

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import asdict

from hearts.refusal import Refusal
from replays.access import require_reviewable
from replays.played import PlayedHand
from replays.reviewing.reviewer import Reviewer
from replays.timeline import Timeline
from review.judging import HandToJudge
from review.summing import in_words, outline, review_match
from review.verdicts import HandReview, JudgedHand, MatchReview
from web.limits import Limit
from web.words import say

CACHE_BYTES = 32_000_000  # about a thousand hands
AT_ONCE = 8  # each holds a thread and a database connection while it waits
NEW_REVIEWS = Limit("review", "60/minute", "That is a lot of reviews at once. Try again in a minute.")

reviewer = Reviewer()
_places = BoundedSemaphore(AT_ONCE)
_known: LRUCache[HandToJudge, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
_known_lock = Condition()

Keep: TypeAlias = Callable[[HandReview], HandReview]  # what to hold of each hand's review


def _whole(hand: HandReview) -> HandReview:
    return hand


def review_of(timeline: Timeline, client: str | None = None, keep: Keep = _whole) -> MatchReview:
    """A request gives its `client`, from `web.limits.client_of`, and is refused past the limits on new work."""
    require_reviewable(timeline)
    timeline = timeline.for_reader()
    totals = [hand.totals_before for hand in timeline.hands[:1]]
    totals += [hand.totals for hand in timeline.hands if hand.hand.over]
    hands, lineups = review_hands(timeline.hands, client, keep), [hand.lineups for hand in timeline.hands]
    return review_match(hands, lineups, totals, timeline.rules, timeline.winners if totals else ())


def review_json(timeline: Timeline, client: str | None = None) -> msgspec.Raw:
    """`review_of` as JSON. A hand takes ten times the memory as objects, so only one is held that way at a time."""
    encoded = []

    def keep(hand: HandReview) -> HandReview:
        encoded.append(msgspec.Raw(msgspec.json.encode(hand)))
        return outline(hand)

    return msgspec.Raw(msgspec.json.encode(asdict(review_of(timeline, client, keep)) | {"hands": encoded}))


def review_hands(hands: Sequence[PlayedHand], client: str | None = None, keep: Keep = _whole) -> list[HandReview]:
    """In the current language. The caller must have checked that these hands may be reviewed yet."""
    wanted = [HandToJudge(one.hand, one.number, one.totals_before, one.passed_by, one.played_by) for one in hands]
    with _known_lock:
        new = any(hand not in _known for hand in wanted)
    with _admitted(client) if new and client is not None else nullcontext():
        judged = (msgspec.json.decode(_judged(hand), type=JudgedHand) for hand in wanted)
        return [keep(in_words(hand, one.lineups, say)) for hand, one in zip(judged, hands, strict=True)]


@contextmanager
def _admitted(client: str) -> Iterator[None]:
    NEW_REVIEWS.count(client)
    if not _places.acquire(blocking=False):
        raise Refusal("limit", "The engine is busy with other reviews. Try again in a moment.")
    try:
        yield
    finally:
        _places.release()


# With the condition, players who open the same review together wait for it to be made once.
@cached(_known, key=lambda hand: hand, condition=_known_lock)
def _judged(hand: HandToJudge) -> bytes:
    return reviewer.review(hand)
