"""The two figures, summed from the screened matches."""

from collections import Counter
from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from moderation.models import Agreement, Occasion, Pair, Sample

LEAST_CHOICES = 50
LEAST_MEETINGS = 3
_Z = 2.58  # 99% confidence


class Generosity(NamedTuple):
    favours: int
    occasions: int


def lowest_likely_rate(agreed: int, choices: int) -> float:
    """The lower end of Wilson's interval, so that a lucky short run does not head the list."""
    margin = _Z * sqrt(agreed * (choices - agreed) / choices + _Z**2 / 4)
    return (agreed + _Z**2 / 2 - margin) / (choices + _Z**2)


def surprise(meetings: int, expected: float, to_taker: Generosity, to_others: Generosity) -> float:
    """The smaller of two z-scores. Friends meet often and weak players spare everyone; a suspect pair is odd twice."""
    often = (meetings - expected) / sqrt(expected)
    occasions = to_taker.occasions + to_others.occasions
    rate = (to_taker.favours + to_others.favours) / max(occasions, 1)
    # Had the giver's favours fallen on their occasions at random, the taker's share would be hypergeometric.
    variance = rate * (1 - rate) * to_taker.occasions * to_others.occasions / max(occasions - 1, 1)
    return min(often, (to_taker.favours - rate * to_taker.occasions) / sqrt(variance) if variance else 0)


def field_agreement() -> float | None:
    sums = Agreement.objects.aggregate(agreed=Sum("agreed"), choices=Sum("choices"))
    return sums["agreed"] / sums["choices"] if sums["choices"] else None


def field_of_pairs() -> dict[str, float] | None:
    sums = Pair.objects.aggregate(n=Count("id"), met=Sum("meetings"), could=Sum("occasions"), did=Sum("favours"))
    return {"meetings": sums["met"] / sums["n"], "rate": sums["did"] / sums["could"]} if sums["could"] else None


def refresh(players: Collection[int], others: Collection[int]) -> None:
    """Sum up these players again, and their pairs with any of `others`."""
    samples = Sample.objects.filter(player__in={*players, *others}).values("player")
    sums = {
        row["player"]: row
        for row in samples.annotate(n=Count("id"), made=Sum("choices"), same=Sum("agreed"), met=Sum("company"))
    }
    everyones_meetings = Sample.objects.aggregate(met=Sum("company"))["met"]
    for player in sorted(sums):
        own = sums[player]
        if player in players and own["made"] >= LEAST_CHOICES:
            counts = {"matches": own["n"], "choices": own["made"], "agreed": own["same"]}
            floor = lowest_likely_rate(own["same"], own["made"])
            Agreement.objects.update_or_create(player_id=player, defaults=counts | {"floor": floor})
        takers = {*players, *others} if player in players else set(players)
        for taker, meetings in _meetings(player, takers - {player}).items():
            expected = own["met"] * sums[taker]["met"] / (everyones_meetings - own["met"])
            _sum_pair(player, taker, meetings, expected)


def forget(player: int) -> None:
    Agreement.objects.filter(player_id=player).delete()
    Pair.objects.filter(Q(giver_id=player) | Q(taker_id=player)).delete()


def _meetings(player: int, others: Collection[int]) -> dict[int, int]:
    """How often the player has met each of `others`, if that is often enough."""
    shared = Sample.objects.filter(player__in=others, screening__samples__player_id=player)
    met = Counter(other for other, _ in set(shared.values_list("player", "screening")))
    return {other: meetings for other, meetings in sorted(met.items()) if meetings >= LEAST_MEETINGS}


def _sum_pair(giver: int, taker: int, meetings: int, expected: float) -> None:
    theirs, favour = Q(spared_id=taker), Q(points__gt=0)
    sums = Occasion.objects.filter(sample__player_id=giver).aggregate(
        could=Count("id", filter=theirs),
        did=Count("id", filter=theirs & favour),
        could_in_all=Count("id"),
        did_in_all=Count("id", filter=favour),
        total=Sum("points", filter=theirs, default=0),
    )
    to_taker = Generosity(sums["did"], sums["could"])
    to_others = Generosity(sums["did_in_all"] - sums["did"], sums["could_in_all"] - sums["could"])
    figures = {
        "meetings": meetings,
        "expected": expected,
        "occasions": to_taker.occasions,
        "favours": to_taker.favours,
        "usual": to_others.favours / max(to_others.occasions, 1),
        "points": sums["total"],
        "surprise": surprise(meetings, expected, to_taker, to_others),
    }
    Pair.objects.update_or_create(giver_id=giver, taker_id=taker, defaults=figures)
