"""If this seat plays that card, what happens? The hand is played out in many worlds, by the network in every seat."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from bots.batch.arrays import NONE, NUMPY
from bots.batch.hands import PASS_TURNS, Hands
from bots.batch.playing import next_cards
from bots.batch.rules import TableRules
from bots.briefing import place_in_cycle
from bots.features import DECK_SIZE, PASS_SIZE
from bots.network import Network, load_player
from bots.worlds import Dealer, Masks, Whole, Worlds, impossible
from hearts.cards import DECK, INDEX, Cards
from hearts.refusal import Refusal
from hearts.scoring import hand_scores
from hearts.tricks import Play
from hearts.view import SeatView


class Outcomes(NamedTuple):
    """How the hand ends. Each array is by choice, then by world. Seats count from North, and NONE is nobody."""

    scores: Whole  # then by seat
    queen: Whole  # the seat that it counts against
    bonus: Whole  # the seat that the bonus card counts for
    shooter: Whole


def simulate(view: SeatView, choices: Sequence[Cards], worlds: int, seed: int) -> Outcomes:
    """What comes of each choice (one card to play, or three to pass) in the same `worlds` deals of the unseen cards.

    It knows only the view, and the same arguments give the same outcomes. Every seat plays to win the match if the
    view has totals, and otherwise for the hand's points. Raises `Refusal` for a choice that is not legal, and for a
    view that no deal leads to.
    """
    simulation = Simulation(view, seed)
    return simulation.play_out(choices, simulation.deal(worlds))


class Simulation:
    """The steps of `simulate`, for a caller that wants to see the worlds, or to deal more after seeing the first."""

    def __init__(self, view: SeatView, seed: int, network: Network | None = None) -> None:
        self.view, self.network = view, network or load_player()
        self._totals = view.rules.no_points if view.totals is msgspec.UNSET else view.totals
        self._dealer, self._luck = Dealer(view, self.network), np.random.default_rng(seed)
        self._position = self._replay()

    def deal(self, count: int) -> Worlds:
        """Worlds drawn afresh at each call."""
        return self._dealer.deal(count, self._luck)

    def play_out(self, choices: Sequence[Cards], worlds: Worlds) -> Outcomes:
        """Every choice in every world, to the end of the hand."""
        hands, moves = self._after(choices, worlds)
        while hands.turn < PASS_TURNS + DECK_SIZE:
            moves.append((hands.seat, next_cards(self.network, hands)))
            hands.step(moves[-1][1])
        scores, shot = hands.scores()
        if self.view.rules.moon == "best":  # which way a moon counts depends on the match, which a batch does not know
            for table in np.flatnonzero(shot.any(1)):
                rest = [Play(int(seats[table]), DECK[cards[table]]) for seats, cards in moves]
                scores[table] = hand_scores((*self.view.plays, *rest), self.view.rules, self._totals, self._hand_number)
        found = scores.astype(int), _seat_with(hands.has_queen), _seat_with(hands.has_bonus), _seat_with(shot)
        return Outcomes(*(each.reshape(len(choices), len(worlds.owners), *each.shape[1:]) for each in found))

    @property
    def _hand_number(self) -> int:
        """A view does not say, so it is taken to be the first hand that passes in this direction."""
        return place_in_cycle(self.view) + 1 if self.view.rules.passing else 1

    def _new_hands(self, owners: Whole) -> Hands:
        view, each = self.view, np.zeros(len(owners), int)
        rules = TableRules.of(NUMPY, [(view.rules, view.totals is not msgspec.UNSET)]).at(each)
        pass_offset = each + view.rules.pass_offsets[view.direction]
        return Hands(NUMPY, rules, owners, NUMPY.floats([self._totals])[each], pass_offset)

    def _replay(self) -> Hands:
        """The position in one world. All that differs in another is what `Hands.redeal` changes."""
        world = self.deal(1)
        hands = self._new_hands(world.owners)
        if self.view.ask == "play":
            hands.redeal(*world)
            movers = []
            for _, card in self.view.plays:
                movers.append(hands.seat[0])
                hands.step(np.array([INDEX[card]]))
            if [*movers, hands.seat[0]] != [*(seat for seat, _ in self.view.plays), self.view.seat]:
                raise impossible()
        return hands

    def _after(self, choices: Sequence[Cards], worlds: Worlds) -> tuple[Hands, list[tuple[Whole, Whole]]]:
        """A table for each choice in each world, once the choice is made; and the seats and cards of a play made."""
        view, count = self.view, len(worlds.owners)
        size = PASS_SIZE if view.ask == "pass" else 1
        if not all(len(cards) == len({*cards} & {*view.legal}) == size for cards in choices):
            raise Refusal("illegal", "A choice is one legal card to play, or three different cards to pass.")
        chosen = np.array([[INDEX[card] for card in cards] for cards in choices]).repeat(count, axis=0)
        owners, passed = (each[np.tile(np.arange(count), len(choices))] for each in worlds)
        if view.ask == "play":
            hands = self._position.at(np.zeros(len(chosen), int))
            hands.redeal(owners, passed)
            move = hands.seat, chosen[:, 0]
            hands.step(move[1])
            return hands, [move]
        hands = self._new_hands(owners)
        for turn in range(PASS_TURNS):
            seat, pick = divmod(turn, PASS_SIZE)
            hands.step(chosen[:, pick] if seat == view.seat else next_cards(self.network, hands))
        return hands, []


def _seat_with(marks: Masks) -> Whole:
    return np.where(marks.any(1), marks.argmax(1), NONE)
