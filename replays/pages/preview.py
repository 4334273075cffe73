"""What a chat or a social site shows for a shared link: a title, a line, and a picture of the position."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from hearts.cards import SEATS, pretty
from hearts.lineups import Lineup, in_sentence
from hearts.refusal import Refusal
from replays.access import timeline_for
from replays.pages.asking import number_in
from replays.picture import draw_position
from replays.played import PlayedHand
from replays.timeline import Timeline, position
from web.limits import Limit, client_of
from web.rule_names import rules_title

PICTURES = Limit("pictures", "120/minute", "That is a lot of pictures at once. Try again in a minute.")


class Preview(NamedTuple):
    title: str
    line: str
    url: str
    picture: str


def preview_of(request: HttpRequest, timeline: Timeline) -> Preview | None:
    if not timeline.table:
        return None
    played, card = timeline.hand(number_in(request.GET, "hand")), number_in(request.GET, "card")
    hands = [played] if played else timeline.hands
    names = [_names_in_seat(hands, seat) for seat in SEATS]
    title = f"{', '.join(names[:3])} and {names[3]} play Hearts"
    if played is None:
        scores = zip(names, timeline.hands[-1].totals, strict=True)
        line = f"{rules_title(timeline.rules)}: {', '.join(f'{name} {total}' for name, total in scores)}."
    else:
        line = _of_position(played, card, names)
    query = {name: number for name in ("hand", "card", "seat") if (number := number_in(request.GET, name)) is not None}
    page, image = (
        request.build_absolute_uri(f"{reverse(name, args=[timeline.table])}?{urlencode(query)}".rstrip("?"))
        for name in ("replay", "replay_picture")
    )
    return Preview(title, f"{line} Step through it, card by card.", page, image)


@require_safe
def picture(request: HttpRequest, table: str) -> HttpResponse:
    PICTURES.count(client_of(request))
    # Other sites keep this picture, so it shows only what a stranger may see.
    timeline = timeline_for(table, None)
    played = timeline.hand(number_in(request.GET, "hand")) or timeline.hand(1)
    if played is None:
        raise Refusal("no_table", "This game has no hand to show yet.")
    hand = position(played.hand, number_in(request.GET, "card"))
    seat = number_in(request.GET, "seat")
    seat = seat if seat is not None and seat < 4 else next(iter(hand.to_move), 2)
    response = HttpResponse(draw_position(hand, seat, played.number), content_type="image/png")
    patch_cache_control(response, private=True, max_age=86_400)
    return response


def _names_in_seat(hands: Sequence[PlayedHand], seat: int) -> str:
    names = dict.fromkeys(sitter.name for played in hands for sitter in played.lineups.in_seat(seat))
    return " / ".join(map(in_sentence, names))


def _name(lineup: Lineup, seat: int) -> str:
    return in_sentence(lineup[seat].name)


def _of_position(played: PlayedHand, card: int | None, names: list[str]) -> str:
    if card is not None and card < len(played.hand.plays):
        seat, chosen = played.hand.plays[card]
        name = _name(played.lineups.at(card), seat)
        return f"Hand {played.number}, trick {card // 4 + 1}: {name} is about to play the {pretty(chosen)}."
    if played.moon is not None:
        return f"Hand {played.number}: {_name(played.scorers, played.moon)} shoots the moon."
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, played.scores, strict=True))
    return f"Hand {played.number}: {scores}."
