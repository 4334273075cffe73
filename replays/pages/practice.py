"""Opening a practice table from the viewer, and the page that compares its outcome with the first try."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import ensure_player
from hearts.cards import Card
from hearts.hand import Hand
from hearts.notation import parse_record
from hearts.refusal import Refusal
from hearts.scoring import counted_cards, shooter
from hearts.tricks import finished_tricks, winning_play
from replays.access import timeline_for
from replays.models import Practice
from replays.pages.asking import number_in, viewer_of
from replays.practice import compare, open_practice
from replays.review.serving import MAX_HANDS
from replays.timeline import Timeline


class Cell(NamedTuple):
    card: Card
    led: bool
    won: bool


class TrickRow(NamedTuple):
    cells: list[Cell]  # by seat
    points: int
    copied: bool  # the same in both tries, because it was over before the second began


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    fields = request.POST
    if table := fields.get("table"):
        timeline = timeline_for(table, viewer_of(request))
    else:
        timeline = Timeline.of_record(parse_record(fields.get("record", ""), MAX_HANDS))
    place = (number_in(fields, name) for name in ("hand", "card", "seat"))
    return redirect("table", open_practice(ensure_player(request), timeline, *place))


@require_safe
def outcome(request: HttpRequest, table: str) -> HttpResponse:
    """Only for its player: the page links to the first game, whose address may be private."""
    viewer = viewer_of(request)
    practice = Practice.objects.filter(table_id=table, player_id=viewer or 0).first()
    if practice is None:
        raise Refusal("no_table", "You have no practice table at this address.")
    timeline = timeline_for(table, viewer)
    if not timeline.hands:
        return render(request, "replays/nothing_yet.html", {"timeline": timeline})
    (played,) = timeline.hands
    comparison, seat = compare(practice, played.hand), practice.seat
    names = ["You" if number == seat else sitter.name for number, sitter in enumerate(played.sitters)]
    tries = [
        ("The first time", comparison.before, comparison.scores_before),
        ("This time", comparison.after, comparison.scores_after),
    ]
    shooters = ((title, shooter(hand.plays, hand.rules)) for title, hand, _ in tries)
    context = {
        "practice": practice,
        "comparison": comparison,
        "before": comparison.scores_before[seat],
        "after": comparison.scores_after[seat],
        "names": names,
        "moons": [(title, "you" if moon == seat else names[moon]) for title, moon in shooters if moon is not None],
        "tries": [(title, _rows(hand, practice), scores) for title, hand, scores in tries],
    }
    return render(request, "replays/outcome.html", context)


def _rows(hand: Hand, practice: Practice) -> list[TrickRow]:
    return [
        TrickRow(
            [Cell(play.card, play == trick[0], play == winning_play(trick)) for play in sorted(trick)],
            sum(map(hand.rules.points, counted_cards(trick, number, hand.rules))),
            number * 4 <= (practice.played or 0),
        )
        for number, trick in enumerate(finished_tricks(hand.plays), 1)
    ]
