"""Reviews for pages and the API: allowed, cached, limited, and made outside the server's process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from threading import BoundedSemaphore, Condition

import msgspec
from cachetools import LRUCache, cached

from hearts.refusal import Refusal
from replays.access import require_reviewable
from replays.review.judging import HandToJudge, review_match
from replays.review.reviewer import Reviewer
from replays.review.verdicts import HandReview, MatchReview
from replays.timeline import PlayedHand, Timeline
from web.limits import Limit

MAX_HANDS = 100
CACHE_BYTES = 32_000_000  # about a thousand hands
AT_ONCE = 8  # each holds a thread and a database connection while it waits
NEW_REVIEWS = Limit("review", "60/minute", "That is a lot of reviews at once. Try again in a minute.")

reviewer = Reviewer()
_places = BoundedSemaphore(AT_ONCE)
_known: LRUCache[HandToJudge, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
_known_lock = Condition()


def review_of(timeline: Timeline, client: str | None = None) -> MatchReview:
    """A request gives its `client`, from `web.limits.client_of`, and is refused past the limits on new work."""
    require_reviewable(timeline)
    standings = [hand.totals_before for hand in timeline.hands[:1]]
    standings += [hand.totals for hand in timeline.hands if hand.hand.over]
    winners = timeline.winners if standings else ()
    return review_match(review_hands(timeline.hands, client), standings, timeline.rules, winners)


def review_hands(hands: Sequence[PlayedHand], client: str | None = None) -> list[HandReview]:
    """The caller answers for whether these may be reviewed yet."""
    wanted = [HandToJudge(one.hand, one.number, one.totals_before, one.passed_by, one.played_by) for one in hands]
    with _known_lock:
        new = sum(hand not in _known for hand in wanted)
    with _admitted(client, new) if new and client is not None else nullcontext():
        return [msgspec.json.decode(_review(hand), type=HandReview) for hand in wanted]


@contextmanager
def _admitted(client: str, hands: int) -> Iterator[None]:
    if hands > MAX_HANDS:
        raise Refusal("too_large", f"A review covers at most {MAX_HANDS} hands.")
    NEW_REVIEWS.count(client)
    if not _places.acquire(blocking=False):
        raise Refusal("limit", "The engine is busy with other reviews. Try again in a moment.")
    try:
        yield
    finally:
        _places.release()


# With the condition, four players who open their review together wait for one making of it.
@cached(_known, key=lambda hand: hand, condition=_known_lock)
def _review(hand: HandToJudge) -> bytes:
    return reviewer.review(hand)
