"""Trying a position again, at a table of its own."""

from daily.secrecy import today
from msgspec.structs import replace

from accounts.models import Player
from games.opening import require_may_open
from games.projections import moment
from games.writing import open_table
from hearts.endgame import nothing_left_to_score
from hearts.notation import Record, format_record
from hearts.refusal import Refusal
from hearts.table.commands import Occupant, Open
from replays.exchange.records import record_of
from replays.models import Practice
from replays.timeline import Timeline, position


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
    seats: list[Occupant] = [sitter.level or "master" for sitter in source.lineups.at(played)]
    seats[seat] = player.id
    # Names are looked up in a stored game, where they can still be changed or erased.
    first_try = Record(original.rules, (original,)) if timeline.table else record_of(timeline, source.number)

    def note_origin(table: str) -> None:
        Practice.objects.create(
            table_id=table,
            player=player,
            source=timeline.table,
            hand=source.number,
            played=None if start.passing else len(start.plays),
            seat=seat,
            original=format_record(first_try),
        )

    opening = Open(kind="practice", rules=start.rules, seats=tuple(seats), host=player.id, script=(start,))
    return open_table(opening, alongside=note_origin)
