"""The digest: the part of a log that a browser needs to draw the table.

It adds up to the same view as the whole log, and grows only with the hands played. Whatever can be repeated at will,
such as asking for a seat and withdrawing, takes the place of the last entry on the same subject.
"""

from typing import TypeAlias

from hearts.table import events as e

Digest: TypeAlias = tuple[e.Entry, ...]

_WITHIN_A_HAND = (
    *(e.SeatReadied, e.HandDealt, e.CardsPassed, e.PassesExchanged, e.CardPlayed, e.TrickTaken, e.RestClaimed),
    *(e.TimeRanOut, e.ClocksRestarted),
)
_NAMING = (e.SeatTaken, e.SeatHeld, e.SeatRequested, e.PlayerMerged)

_SUBJECTS: dict[type, str] = {
    e.SeatRequested: "request",
    e.RequestWithdrawn: "request",
    e.WentAway: "absence",
    e.Returned: "absence",
    e.Paused: "pause",
    e.Resumed: "pause",
    e.NoticeSent: "notice",
    e.ClocksRestarted: "restart",
    e.RematchOffered: "rematch",
}
# Once the match has started, every occupant is kept, since each played some of its cards.
_SUBJECTS_WHILE_FORMING = _SUBJECTS | dict.fromkeys((e.SeatTaken, e.SeatHeld, e.BotSeated, e.SeatCleared), "occupant")


def extended(digest: Digest, entry: e.Entry, *, forming: bool) -> Digest:
    """The digest with this entry at its end, and without those that it makes needless."""
    event, subjects = entry.event, _SUBJECTS_WHILE_FORMING if forming else _SUBJECTS
    if isinstance(event, e.HandDealt):
        digest = tuple(old for old in digest if not isinstance(old.event, _WITHIN_A_HAND))
    elif isinstance(event, e.PlayerMerged):
        digest = _without_needless_merges(digest)
    elif type(event) in subjects:
        subject = _subject(event, subjects)
        digest = tuple(old for old in digest if _subject(old.event, subjects) != subject)
    return (*digest, entry)


def players_in(digest: Digest) -> set[int]:
    """Everyone who has sat in the match, or whom the table waits for."""
    return {entry.event.player for entry in digest if isinstance(entry.event, _NAMING)}


def _subject(event: e.Event, subjects: dict[type, str]) -> tuple[str | None, int | None]:
    return subjects.get(type(event)), getattr(event, "seat", None)


def _without_needless_merges(digest: Digest) -> Digest:
    opened = digest[0].event
    assert isinstance(opened, e.TableOpened)
    named = {opened.host, *players_in(digest)}
    return tuple(old for old in digest if not isinstance(old.event, e.PlayerMerged) or old.event.guest in named)
