"""One hand at each of thousands of tables, all advanced together. The tests hold it to `hearts.hand`."""

import torch
from torch import Tensor

from bots.features import FIRST_TRICKS, PENALTIES
from hearts import cards
from hearts.rules import BONUS
from training.device import DEVICE
from training.rules import TableRules

CARDS = torch.arange(52, device=DEVICE)
SEATS = torch.arange(4, device=DEVICE)
SUIT_OF = CARDS // 13
IS_HEART = SUIT_OF.eq(cards.SUITS.index("H"))
QUEEN = cards.INDEX[cards.QUEEN]
FIRST_LEAD = cards.INDEX[cards.FIRST_LEAD]

PASS_TURNS = 12  # three picks by each seat in turn
TURNS = PASS_TURNS + 48  # the last trick is forced, so `finish` plays it
NONE = -1


def shuffle(tables: int, generator: torch.Generator | None = None) -> Tensor:
    """Fresh deals: for each table, the seat that holds each card."""
    return torch.rand(tables, 52, device=DEVICE, generator=generator).argsort(1) // 13


def one_hot(index: Tensor, size: int) -> Tensor:
    """Blank for NONE. Unlike torch's own, it never waits for the GPU."""
    return index[..., None] == CARDS[:size]


def clockwise(seat: Tensor) -> Tensor:
    """The four seats, starting at `seat`."""
    return (seat[..., None] + SEATS) % 4


class Hands:
    """Every tensor has a row for each table. Sets of cards are masks over the deck, for each seat where it applies.

    In a hold hand the twelve picks still happen, with one legal card each and no effect, to keep the tables in step.
    """

    on_table: Tensor  # the cards of `in_trick`, whoever played them
    led_suit: Tensor  # this and the next two are NONE before the lead
    best: Tensor  # the card that holds the trick
    holder: Tensor

    def __init__(self, rules: TableRules, owners: Tensor, totals: Tensor, hands_played: Tensor) -> None:
        tables = len(owners)
        self.rules, self.totals = rules, totals
        self.tables = torch.arange(tables, device=DEVICE)
        self.pass_offset = rules.pass_offsets[self.tables, hands_played % 4]
        self.held = owners[:, None] == SEATS[:, None]
        self.passed, self.received, self.played, self.in_trick = (torch.zeros_like(self.held) for _ in range(4))
        self.fell_in = torch.zeros(tables, 52, device=DEVICE)  # the trick, from 1
        self.was_led, self.thrown = (torch.zeros(tables, 52, dtype=torch.bool, device=DEVICE) for _ in range(2))
        self.void = torch.zeros(tables, 4, 4, dtype=torch.bool, device=DEVICE)  # seat by suit
        self.hearts_broken = torch.zeros(tables, dtype=torch.bool, device=DEVICE)
        self.points = torch.zeros(tables, 4, device=DEVICE)  # penalty points that count
        self.captured = torch.zeros_like(self.points)  # those of a free first trick too, which decide a moon
        self.has_queen, self.has_bonus = (torch.zeros_like(self.points, dtype=torch.bool) for _ in range(2))
        self.seat = torch.zeros_like(self.tables)  # to move
        self._clear_trick()
        self._start_turn(0)

    def step(self, card: Tensor) -> None:
        """The seat to move picks a card to pass, or plays one."""
        picked, mover = one_hot(card, 52), one_hot(self.seat, 4)
        moved = mover[:, :, None] & picked[:, None]
        if self.turn < PASS_TURNS:
            self._pick(moved)
        else:
            self._play(card, picked, mover, moved)
        self._start_turn(self.turn + 1)

    def finish(self) -> tuple[Tensor, Tensor]:
        """Play the last trick. Returns each seat's score, and whether the moon was shot."""
        for _ in range(4):
            self.step(self.legal.byte().argmax(1))
        everything = self.rules.penalty.sum(1, keepdim=True)
        moon = (self.captured == everything).any(1) & (self.rules.penalties != PENALTIES.index("queen_only"))
        after_moon = everything * ~self.rules.moon_subtracts[:, None] - self.captured
        return torch.where(moon[:, None], after_moon, self.points) + BONUS * self.has_bonus, moon

    def _start_turn(self, turn: int) -> None:
        self.turn = turn
        # As a tensor too, so that one compiled `observe` serves every turn.
        self.cards_played = torch.full_like(self.tables, turn - PASS_TURNS)
        self.legal = self._legal_cards(turn - PASS_TURNS)

    def _legal_cards(self, cards_played: int) -> Tensor:
        held = self.held[self.tables, self.seat]
        if cards_played < 0:
            return held & ((self.pass_offset > 0)[:, None] | (held.cumsum(1) == 1))
        if cards_played == 0:
            return held & CARDS.eq(FIRST_LEAD)
        if cards_played % 4 == 0:
            return _if_any(held, ~IS_HEART | self.hearts_broken[:, None])
        legal = _if_any(held, self.led_suit[:, None] == SUIT_OF)
        if cards_played < 4:
            barred = self.rules.first_trick == FIRST_TRICKS.index("barred")
            return _if_any(legal, (self.rules.penalty == 0) | ~barred[:, None])
        return legal

    def _pick(self, moved: Tensor) -> None:
        moved = moved & (self.pass_offset > 0)[:, None, None]
        self.held, self.passed = self.held & ~moved, self.passed | moved
        if self.turn + 1 < PASS_TURNS:
            self.seat = torch.full_like(self.seat, (self.turn + 1) // 3)
            return
        self.received = self.passed[self.tables[:, None], clockwise(-self.pass_offset)]
        self.held = self.held | self.received
        self.seat = self.held[:, :, FIRST_LEAD].byte().argmax(1)

    def _play(self, card: Tensor, picked: Tensor, mover: Tensor, moved: Tensor) -> None:
        trick, position = divmod(self.turn - PASS_TURNS, 4)
        self.held, self.played, self.in_trick = self.held ^ moved, self.played | moved, self.in_trick | moved
        self.fell_in = self.fell_in.scatter(1, card[:, None], trick + 1)
        self.hearts_broken = self.hearts_broken | self.rules.breaks_hearts[self.tables, card]
        if position == 0:
            self.led_suit, self.was_led = card // 13, self.was_led | picked
        off_suit = card // 13 != self.led_suit
        self.thrown = self.thrown | (picked & off_suit[:, None])
        self.void = self.void | ((mover & off_suit[:, None])[:, :, None] & one_hot(self.led_suit, 4)[:, None])
        beats = ~off_suit & (card > self.best)
        self.best, self.holder = torch.where(beats, card, self.best), torch.where(beats, self.seat, self.holder)
        self.on_table = self.on_table | picked
        self.seat = (self.seat + 1) % 4
        if position == 3:
            self._take_trick(first=trick == 0)

    def _take_trick(self, first: bool) -> None:
        taker = one_hot(self.holder, 4)
        penalty = (self.on_table * self.rules.penalty).sum(1, keepdim=True)
        self.captured = self.captured + taker * penalty
        if first:
            taker = taker & (self.rules.first_trick != FIRST_TRICKS.index("free"))[:, None]
        self.points = self.points + taker * penalty
        self.has_queen = self.has_queen | (taker & self.on_table[:, QUEEN, None])
        self.has_bonus = self.has_bonus | (taker & (self.on_table & self.rules.is_bonus).any(1, keepdim=True))
        self.seat = self.holder
        self._clear_trick()

    def _clear_trick(self) -> None:
        self.in_trick, self.on_table = torch.zeros_like(self.held), torch.zeros_like(self.was_led)
        self.led_suit, self.best, self.holder = (torch.full_like(self.tables, NONE) for _ in range(3))


def _if_any(held: Tensor, wanted: Tensor) -> Tensor:
    """The wanted cards where there are any, or else all."""
    found = held & wanted
    return found | (held & ~found.any(1, keepdim=True))
