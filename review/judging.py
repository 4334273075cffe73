"""Hands in, their review out. Nothing here is stored, cached or limited."""

from collections.abc import Sequence

import msgspec

from bots.briefing import briefed, for_points
from bots.features import POINTS_PER_UNIT, POINTS_WEIGHT, WIN_WEIGHT
from hearts.cards import SEATS
from hearts.hand import Hand
from hearts.notation import Record
from hearts.scoring import NO_POINTS, Scores, add_scores
from hearts.table.events import Chooser
from review.reasons import reason_for
from review.summing import review_match, summary, with_names
from review.verdicts import CHOSEN, Decision, HandReview, MatchReview, mark_for
from review.weighing import Choice, Weighed, choices_in, weigh

# The least that one point is ever worth in match units. A card within this of the best is right for the match.
MATCH_TOLERANCE = POINTS_WEIGHT / WIN_WEIGHT / POINTS_PER_UNIT


class HandToJudge(msgspec.Struct, frozen=True):
    hand: Hand
    number: int = 1
    totals: Scores = NO_POINTS  # before it
    passed_by: tuple[Chooser | None, ...] = ("record",) * 4  # by seat
    played_by: tuple[Chooser, ...] = ("record",) * 52  # in the order played


def review_hand(played: HandToJudge) -> HandReview:
    choices = list(choices_in(played.hand, played.totals))
    for_hand = weigh([Choice(for_points(view), cards) for view, cards in choices])
    decisions = [_decision(played, choice, weighed) for choice, weighed in zip(choices, for_hand, strict=True)]
    for index in _right_for_match(choices, decisions):
        reason = "It gives up points in this hand, but is right for the match score."
        decisions[index] = msgspec.structs.replace(decisions[index], cost=0.0, mark=None, for_match=True, reason=reason)
    luck: dict[int, float] = {}
    for (view, _), weighed in zip(choices, for_hand, strict=True):
        luck.setdefault(view.seat, weighed.position.results[view.seat])
    seats = tuple(summary([one for one in decisions if one.seat == seat], 1, luck.get(seat, 0.0)) for seat in SEATS)
    return HandReview(played.number, tuple(decisions), seats)


def review_record(record: Record) -> MatchReview:
    standings, hands, lineups = [record.totals], [], list(record.lineups())
    for number, (hand, scores) in enumerate(zip(record.hands, record.scores(), strict=True), 1):
        hands.append(with_names(review_hand(HandToJudge(hand, number, standings[-1])), lineups[number - 1]))
        if hand.over:
            standings.append(add_scores(standings[-1], scores))
    return review_match(hands, lineups, standings, record.rules)


def _decision(played: HandToJudge, choice: Choice, weighed: Weighed) -> Decision:
    view, cards = choice
    by = played.played_by[len(view.plays)] if view.ask == "play" else played.passed_by[view.seat] or "record"
    judged = by in CHOSEN and len(view.legal) > 1
    cost = round(weighed.cost, 2) if judged else 0.0
    mark = mark_for(cost)
    return Decision(
        hand=played.number,
        played=len(view.plays),
        seat=view.seat,
        ask=view.ask,
        by=by,
        cards=cards,
        best=weighed.best,
        costs={card: round(weighed.costs[card], 2) for card in sorted(weighed.costs, key=weighed.costs.__getitem__)},
        beliefs={card: tuple([round(100 * p) for p in chances]) for card, chances in weighed.position.beliefs.items()},
        judged=judged,
        cost=cost,
        mark=mark,
        reason=reason_for(view, cards, weighed.best) if mark else "",
    )


def _right_for_match(choices: Sequence[Choice], decisions: Sequence[Decision]) -> list[int]:
    """Which marked decisions a second pass of the network, now told the score, finds nothing wrong with."""
    told = {n: Choice(briefed(view), cards) for n, (view, cards) in enumerate(choices) if decisions[n].mark}
    told = {n: choice for n, choice in told.items() if choice.view.totals is not msgspec.UNSET}
    return [n for n, weighed in zip(told, weigh(list(told.values())), strict=True) if weighed.cost <= MATCH_TOLERANCE]
