"""Hands in, their review out. Nothing here is stored, cached or limited."""

from collections.abc import Sequence

import msgspec

from bots.briefing import briefed, for_points
from bots.features import POINTS_PER_UNIT, POINTS_WEIGHT, WIN_WEIGHT
from hearts.hand import Hand
from hearts.notation import Record
from hearts.scoring import Scores, add_scores
from hearts.table.events import Chooser
from review.reasons import RIGHT_FOR_MATCH, reason_for
from review.summing import Say, in_words, review_match, summary
from review.verdicts import CHOSEN, Decision, HandReview, JudgedHand, MatchReview, mark_for
from review.weighing import Choice, Weighed, choices_in, weigh

# The least that one point is ever worth in match units. A card within this of the best is right for the match.
MATCH_TOLERANCE = POINTS_WEIGHT / WIN_WEIGHT / POINTS_PER_UNIT


class HandToJudge(msgspec.Struct, frozen=True):
    hand: Hand
    number: int = 1
    totals: Scores = ()  # before it; left empty, nobody has any points
    # Who chose each move, by seat and in the order played. Left empty, every move is taken as written in a record.
    passed_by: tuple[Chooser | None, ...] = ()
    played_by: tuple[Chooser, ...] = ()


def judge_hand(played: HandToJudge) -> JudgedHand:
    """A decision for every pass and card, each judged from what its seat knew then, and so without hindsight.

    The same hand always gets the same answer. Only a decision that is marked, or right for the match, has a reason.
    """
    rules = played.hand.rules
    choices = list(choices_in(played.hand, played.totals or rules.no_points))
    for_hand = weigh([Choice(for_points(view), cards) for view, cards in choices])
    decisions = [_decision(played, choice, weighed) for choice, weighed in zip(choices, for_hand, strict=True)]
    reasons = {
        index: reason
        for index, (choice, decision) in enumerate(zip(choices, decisions, strict=True))
        if decision.mark and (reason := reason_for(choice.view, choice.cards, decision.best))
    }
    for index in _right_for_match(choices, decisions):
        decisions[index] = msgspec.structs.replace(decisions[index], cost=0.0, mark=None, for_match=True)
        reasons[index] = RIGHT_FOR_MATCH
    luck: dict[int, float] = {}
    for (view, _), weighed in zip(choices, for_hand, strict=True):
        luck.setdefault(view.seat, weighed.position.results[view.seat])
    by_seat = ([one for one in decisions if one.seat == seat] for seat in rules.seat_numbers)
    seats = tuple(summary(own, 1, luck.get(seat, 0.0)) for seat, own in enumerate(by_seat))
    return JudgedHand(HandReview(played.number, tuple(decisions), seats), reasons)


def review_record(record: Record, say: Say) -> MatchReview:
    """Every hand of a record, an unfinished last one included, under the names that it gives."""
    totals, hands, lineups = [record.totals], [], list(record.lineups())
    for number, (hand, scores) in enumerate(zip(record.hands, record.scores(), strict=True), 1):
        hands.append(in_words(judge_hand(HandToJudge(hand, number, totals[-1])), lineups[number - 1], say))
        if hand.over:
            totals.append(add_scores(totals[-1], scores))
    return review_match(hands, lineups, totals, record.rules)


def _decision(played: HandToJudge, choice: Choice, weighed: Weighed) -> Decision:
    view, cards = choice
    choosers, place = (played.played_by, len(view.plays)) if view.ask == "play" else (played.passed_by, view.seat)
    by = (choosers[place] if choosers else None) or "record"
    judged = by in CHOSEN and len(view.legal) > 1
    cost = round(weighed.cost, 2) if judged else 0.0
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
        mark=mark_for(cost),
    )


def _right_for_match(choices: Sequence[Choice], decisions: Sequence[Decision]) -> list[int]:
    """Which marked decisions a second pass of the network, now told the score, finds nothing wrong with."""
    told = {n: Choice(briefed(view), cards) for n, (view, cards) in enumerate(choices) if decisions[n].mark}
    told = {n: choice for n, choice in told.items() if choice.view.totals is not msgspec.UNSET}
    return [n for n, weighed in zip(told, weigh(list(told.values())), strict=True) if weighed.cost <= MATCH_TOLERANCE]
