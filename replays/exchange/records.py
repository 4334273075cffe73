"""A timeline, or one hand of it, in the two forms in which it leaves the server."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hearts.lineups import NameChange
from hearts.notation import Record
from hearts.refusal import Refusal
from hearts.table.events import Entry, HandDealt, TableOpened
from replays.played import PlayedHand
from replays.timeline import Timeline


def hands_of(timeline: Timeline, number: int | None = None) -> Sequence[PlayedHand]:
    """Every hand that can be replayed, or the one with this number; never none."""
    if number is None:
        if not timeline.hands:
            raise Refusal("no_table", "This game has no hand to replay. A hand can be replayed once it is over.")
        return timeline.hands
    if hand := timeline.hand(number):
        return [hand]
    raise Refusal("no_table", "This game has no hand {n} to replay. A hand can be replayed once it is over.", n=number)


def record_of(timeline: Timeline, number: int | None = None) -> Record:
    hands, rules = hands_of(timeline, number), timeline.rules
    if rules.hands is not None:
        # A record's hands count from 1, and `moon=best` must know which is the last.
        rules = replace(rules, hands=max(rules.hands - hands[0].number + 1, 1))
    first, *changes = _name_changes(hands)
    played = tuple(replace(one.hand, rules=rules) for one in hands)
    return Record(rules, played, first.players, hands[0].totals_before, tuple(changes))


def _name_changes(hands: Sequence[PlayedHand]) -> Iterator[NameChange]:
    before = None
    for number, played in enumerate(hands, 1):
        for trick, lineup in enumerate(played.lineups.rounds):
            if lineup != before:
                yield NameChange(number, trick, tuple(sitter.name for sitter in lineup))
            before = lineup


def entries_of(timeline: Timeline, number: int | None = None) -> Sequence[Entry]:
    """For one hand: the table's opening, then everything from that hand's deal until the next."""
    if number is None:
        return timeline.entries
    hands_of(timeline, number)
    entries, current = [], 0
    for entry in timeline.entries:
        if isinstance(entry.event, HandDealt):
            current = entry.event.hand
        if current == number or isinstance(entry.event, TableOpened):
            entries.append(entry)
    return entries
