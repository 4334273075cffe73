"""What the networks make of positions, many at a time: for hints, review and the chance to win."""

from collections.abc import Sequence

import msgspec
import numpy as np

from bots.features import (
    DECK_SIZE,
    INPUTS,
    OUTLOOK_OUTPUTS,
    OUTPUTS,
    POINTS_PER_UNIT,
    SEAT_COUNT,
    SUIT_COUNT,
    SUIT_SIZE,
    WIN_WEIGHT,
    Floats,
    observe,
    situation,
)
from bots.network import OUTLOOK, load, load_player
from hearts.cards import DECK, Card
from hearts.rules import Rules
from hearts.scoring import Scores, match_winners
from hearts.view import SeatView


class Assessment(msgspec.Struct, frozen=True):
    """One position, as the network sees it.

    For a view without totals, `worth` and `results` are in points: the others' average score less one's own, so more
    is better. With totals they are in match units: the change in the chance to win (0.1 is ten percentage points),
    plus 0.0023 for each such point. Only differences between the worths of one position have meaning.
    """

    policy: dict[Card, float]  # the legal cards, the network's choice first; the shares sum to 1
    worth: dict[Card, float]  # the legal cards
    beliefs: dict[Card, tuple[float, ...]]  # for each card neither held nor played, the chance of each seat from North
    results: tuple[float, ...]  # each seat's expected result for the hand, from North

    @property
    def best(self) -> Card:
        return next(iter(self.policy))

    def cost(self, card: Card) -> float:
        """What playing `card` gives up against the network's own choice; never negative."""
        return max(self.worth[self.best] - self.worth[card], 0.0)


def assess(views: Sequence[SeatView]) -> list[Assessment]:
    """Assess views of seats that are to move, exactly as given; `briefing.briefed` gives the view that a bot uses.

    A pass is three picks in a row: give a view for each, with the earlier picks in `passed`.
    """
    if not views:
        return []
    inputs = np.stack([observe(view) for view in views])
    outputs = load_player().batch(inputs)
    legal = inputs[:, INPUTS["legal"]] > 0
    policies = _softmax(np.where(legal, outputs[:, OUTPUTS["policy"]], -np.inf))
    beliefs = _beliefs(views, inputs, outputs)
    assessments = []
    for row, view in enumerate(views):
        unit = POINTS_PER_UNIT if view.totals is msgspec.UNSET else 1 / WIN_WEIGHT
        policy, worth = policies[row].tolist(), (outputs[row, OUTPUTS["worth"]] * unit).tolist()
        cards = sorted(legal[row].nonzero()[0].tolist(), key=policy.__getitem__, reverse=True)
        from_north = [(seat - view.seat) % SEAT_COUNT for seat in range(SEAT_COUNT)]
        holders = beliefs[row, from_north].T.tolist()
        assessments.append(
            Assessment(
                policy={DECK[index]: policy[index] for index in cards},
                worth={DECK[index]: worth[index] for index in cards},
                beliefs={DECK[index]: tuple(chances) for index, chances in enumerate(holders) if any(chances)},
                results=tuple((outputs[row, OUTPUTS["results"]][from_north] * unit).tolist()),
            )
        )
    return assessments


def win_chances(totals: Scores, hands_played: int, rules: Rules) -> tuple[float, ...]:
    """Each seat's chance to win the match from the standings between hands, among equal players."""
    if winners := match_winners(totals, hands_played, rules):
        return tuple((seat in winners) / len(winners) for seat in rules.seat_numbers)
    if rules.hands is not None:
        # The outlook knows only targets, so it is given one that about as many more hands would reach.
        per_hand = rules.all_penalties / rules.seats
        target = max(totals) + round(per_hand * (rules.hands - hands_played))
        rules = msgspec.structs.replace(rules, target=target)
    strengths = load(OUTLOOK).batch(situation(totals, hands_played, rules))[:, OUTLOOK_OUTPUTS["strength"]]
    return tuple(_softmax(strengths.T)[0].tolist())


def _beliefs(views: Sequence[SeatView], inputs: Floats, outputs: Floats) -> Floats:
    """Position by seat (from the mover) by card. What the seat knows for certain overrules the network."""
    count = len(views)
    possible = inputs[:, INPUTS["void"]].reshape(count, SEAT_COUNT, SUIT_COUNT).repeat(SUIT_SIZE, axis=2) == 0
    passed = inputs[:, INPUTS["passed"]] > 0
    for row, view in enumerate(views):
        possible[row][:, passed[row]] = np.equal(view.rules.seat_numbers, view.rules.pass_offsets[view.direction])[
            :, None
        ]
    # A card that was seen is ruled out everywhere, but the softmax needs a finite logit.
    logits = np.where(possible[:, 1:], outputs[:, OUTPUTS["beliefs"]].reshape(count, -1, DECK_SIZE), np.float32(-1e4))
    beliefs = np.zeros((count, SEAT_COUNT, DECK_SIZE), np.float32)
    beliefs[:, 1:] = _softmax(logits) * inputs[:, None, INPUTS["unseen"]]
    return beliefs


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
