"""Trying a position again, at a table of its own, and how the second try compares with the first."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from accounts.models import Player
from games.opening import require_may_open
from games.projections import moment
from games.writing import open_table
from hearts.cards import Cards
from hearts.endgame import nothing_left_to_score
from hearts.hand import Hand
from hearts.notation import Record, format_record, parse_record
from hearts.refusal import Refusal
from hearts.scoring import Scores, hand_scores
from hearts.table.commands import Occupant, Open
from ranked.daily.secrecy import today
from replays.models import Practice
from replays.timeline import Timeline, position


class Change(NamedTuple):
    """The first choice that the player made differently."""

    trick: int | None  # none for the pass
    before: Cards
    after: Cards


class Comparison(NamedTuple):
    before: Hand
    after: Hand
    scores_before: Scores
    scores_after: Scores
    gain: float | None  # in the review's points; none if the first try was never finished
    change: Change | None


def why_not(timeline: Timeline) -> str:
    """Empty if its hands may be tried again."""
    if timeline.kind == "daily" and moment(timeline.opened_at).date() >= today():
        return "Today's deals can be tried again once the day is over, at midnight UTC."
    return "" if timeline.reviewable else "A ranked hand can be tried again once the match is over."


def open_practice(player: Player, timeline: Timeline, number: int | None, played: int | None, seat: int | None) -> str:
    """`played` is the number of cards played, or None for the pass. Bots keep their levels; masters replace people."""
    if reason := why_not(timeline):
        raise Refusal("forbidden", reason)
    source = timeline.hand(number)
    if source is None or seat not in range(4) or (played or 0) not in range(len(source.hand.plays) + 1):
        raise Refusal("position", "This game has no such position.")
    assert seat is not None
    original = replace(source.hand, rules=replace(timeline.rules, hands=1))
    start = position(original, played)
    if played is None:
        for other, cards in enumerate(original.passed):
            start = start.after_pass(other, cards) if cards and other != seat else start
    if not start.held[seat] or nothing_left_to_score(start):
        raise Refusal("position", "Nothing is left to play for in that position. Go back a few cards.")
    require_may_open(player)
    seats: list[Occupant] = [sitter.level or "master" for sitter in source.sitters]
    seats[seat] = player.id
    with transaction.atomic():
        table = open_table(
            Open(kind="practice", rules=start.rules, seats=tuple(seats), host=player.id, script=(start,))
        )
        Practice.objects.create(
            table_id=table,
            player=player,
            source=timeline.table,
            hand=source.number,
            played=None if start.passing else len(start.plays),
            seat=seat,
            original=format_record(Record(original.rules, (original,))),
        )
    return table


def compare(practice: Practice, after: Hand) -> Comparison:
    """Both tries are scored as a hand alone, so that a moon counts the same way in each."""
    (before,) = parse_record(practice.original).hands
    scores = [hand_scores(hand.plays, after.rules) for hand in (before, after)]
    gain = _margin(scores[1], practice.seat) - _margin(scores[0], practice.seat) if before.over else None
    return Comparison(before, after, scores[0], scores[1], gain, _first_change(before, after, practice.seat))


def _margin(scores: Sequence[int], seat: int) -> float:
    return (sum(scores) - 4 * scores[seat]) / 3


def _first_change(before: Hand, after: Hand, seat: int) -> Change | None:
    if before.passed[seat] and before.passed[seat] != after.passed[seat]:
        return Change(None, before.passed[seat], after.passed[seat])
    cards = ([card for own, card in hand.plays if own == seat] for hand in (before, after))
    changes = (Change(n, (old,), (new,)) for n, (old, new) in enumerate(zip(*cards, strict=False), 1) if old != new)
    return next(changes, None)
