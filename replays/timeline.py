"""What can be replayed of a table: the entries that anyone may see, and the hands that they add up to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import msgspec

from accounts.identity import players_by_id
from hearts.cards import SEAT_NAMES, Cards, in_order
from hearts.hand import Hand
from hearts.levels import BOT_NAMES, Level
from hearts.notation import Record
from hearts.rules import Rules
from hearts.scoring import Scores, add_scores, hand_scores
from hearts.table import events as e
from hearts.table.commands import Open
from hearts.table.decide import decide_opening
from hearts.table.policy import Kind
from hearts.table.secrecy import visible
from hearts.table.state import State, Status
from hearts.tricks import Play

_NAMING = (e.SeatTaken, e.PlayerBarred, e.PlayerMerged)
_MOVES = (e.HandDealt, e.CardsPassed, e.PassesExchanged, e.CardPlayed, e.TrickTaken, e.RestClaimed)


class Sitter(msgspec.Struct, frozen=True):
    """Who has a seat: a person (by today's id, if they were a guest who has since signed in), a bot, or a name."""

    name: str
    player: int | None = None
    level: Level | None = None


class PlayedHand(msgspec.Struct, frozen=True):
    number: int
    hand: Hand  # over, unless it is the last of an imported record
    sitters: tuple[Sitter, ...]  # at the deal; if one leaves, their later moves are a bot's
    passed_by: tuple[e.Chooser | None, ...]  # by seat
    played_by: tuple[e.Chooser, ...]  # in the order of `hand.plays`
    totals_before: Scores
    scores: Scores
    moon: int | None

    @property
    def totals(self) -> Scores:
        return add_scores(self.totals_before, self.scores)


class Timeline(msgspec.Struct, frozen=True):
    """Holds nothing of a hand that is still hidden, so all of it may be shown to whoever may replay the table."""

    table: str  # empty for a record that is not saved
    kind: Kind
    rules: Rules
    status: Status
    voided: bool
    winners: tuple[int, ...]
    opened_at: float
    reviewable: bool
    sitters: tuple[Sitter, ...]  # as the table stands
    players: dict[int, Sitter]  # by their ids in the log
    hands: tuple[PlayedHand, ...]
    entries: tuple[e.Entry, ...]
    hidden_from: int | None  # the `seq` at which a hand that is not over was dealt

    @classmethod
    def of(cls, table: str, log: Sequence[e.Entry], state: State, names: Sequence[str] = ()) -> Self:
        """`state` is what `log` adds up to. `names` are those of an imported record."""
        hands_open = state.hands_open
        deals = (entry for entry in reversed(state.digest) if isinstance(entry.event, e.HandDealt))
        hidden_from = next(deals).seq if state.hand and state.number > hands_open else None
        # Even the cards that have been played stay out until their hand is over: a replay must not count them for you.
        entries = tuple(
            visible(entry, None, hands_open)
            for entry in log
            if hidden_from is None or entry.seq < hidden_from or not isinstance(entry.event, _MOVES)
        )
        players = _players({entry.event.player for entry in entries if isinstance(entry.event, _NAMING)})
        reader = _HandReader(state.opened, players, names or SEAT_NAMES)
        hands = tuple(reader.hands(entries))
        return cls(
            table=table,
            kind=state.opened.table_kind,
            rules=state.rules,
            status=state.status,
            voided=state.voided,
            winners=state.winners,
            opened_at=state.opened_at,
            reviewable=state.over or not state.policy.rated,
            sitters=tuple(reader.sitters),
            players=players,
            hands=hands,
            entries=entries,
            hidden_from=hidden_from,
        )

    @classmethod
    def of_record(cls, record: Record) -> Self:
        """A game played elsewhere, with nothing stored."""
        draft = decide_opening(opening_for(record), 0)
        return cls.of("", draft.entries, draft.state, record.players)

    @property
    def over(self) -> bool:
        return self.status in ("finished", "closed")

    def hand(self, number: int | None) -> PlayedHand | None:
        return self.hands[number - 1] if number is not None and 1 <= number <= len(self.hands) else None

    def seat_of(self, player: int | None) -> int | None:
        """The last seat in which this player was dealt cards."""
        seats = (n for hand in reversed(self.hands) for n, one in enumerate(hand.sitters) if one.player == player)
        return None if player is None else next(seats, None)


def opening_for(record: Record, owner: int | None = None) -> Open:
    return Open(kind="imported", rules=record.rules, script=record.hands, totals=record.totals, host=owner)


def bot_name(level: str) -> str:
    """For lists of games, where the level says more than the name."""
    return f"{level.capitalize()} bot"


def _players(ids: set[int]) -> dict[int, Sitter]:
    return {logged: Sitter(player.name, player.id) for logged, player in players_by_id(ids).items()}


class _HandReader:
    def __init__(self, opened: e.TableOpened, players: Mapping[int, Sitter], names: Sequence[str]) -> None:
        self.rules, self.totals, self.players = opened.rules, opened.totals, players
        self.names = names
        self.sitters = [Sitter(name) for name in names]

    def hands(self, entries: Sequence[e.Entry]) -> Iterator[PlayedHand]:
        dealt: tuple[e.HandDealt, tuple[Sitter, ...]] | None = None
        passes: dict[int, e.CardsPassed] = {}
        plays: list[e.CardPlayed] = []
        for entry in entries:
            match event := entry.event:
                case e.CardPlayed():
                    plays.append(event)
                case e.CardsPassed():
                    passes[event.seat] = event
                case e.HandDealt():
                    dealt, passes, plays = (event, tuple(self.sitters)), {}, []
                case e.HandEnded() if dealt:
                    yield self._played(*dealt, passes, plays, event)
                    dealt, self.totals = None, event.totals
                case e.SeatTaken():
                    self.sitters[event.seat] = self.players[event.player]
                case e.BotSeated() | e.SeatLeft():
                    self.sitters[event.seat] = Sitter(BOT_NAMES[event.seat], level=event.level)
                case e.SeatCleared():
                    self.sitters[event.seat] = Sitter(self.names[event.seat])
        if dealt:
            yield self._played(*dealt, passes, plays, None)

    def _played(
        self,
        deal: e.HandDealt,
        sitters: tuple[Sitter, ...],
        passes: Mapping[int, e.CardsPassed],
        cards: Sequence[e.CardPlayed],
        end: e.HandEnded | None,
    ) -> PlayedHand:
        hand = Hand.deal(self.rules, deal.direction, deal.cards)
        plays = tuple([Play(card.seat, card.card) for card in cards])
        passed: tuple[Cards, ...] = tuple(in_order(passes[seat].cards) if seat in passes else () for seat in range(4))
        if end:
            hand = msgspec.structs.replace(hand, passed=passed, plays=plays, held=((),) * 4)
        else:
            for seat, three in passes.items():
                hand = hand.after_pass(seat, three.cards)
            for play in plays:
                hand = hand.after_play(*play)
        return PlayedHand(
            number=deal.hand,
            hand=hand,
            sitters=sitters,
            passed_by=tuple(passes[seat].by if seat in passes else None for seat in range(4)),
            played_by=tuple([card.by for card in cards]),
            totals_before=self.totals,
            scores=end.scores if end else hand_scores(plays, self.rules, self.totals, deal.hand),
            moon=end.moon if end else None,
        )


def position(hand: Hand, played: int | None) -> Hand:
    """The hand as it stood after `played` cards; with None, as it was dealt."""
    earlier = Hand.deal(hand.rules, hand.direction, hand.dealt)
    if played is None:
        return earlier
    for seat, cards in enumerate(hand.passed):
        if cards:
            earlier = earlier.after_pass(seat, cards)
    for seat, card in hand.plays[:played]:
        earlier = earlier.after_play(seat, card)
    return earlier
