"""Small pieces that the replay pages and the profile share."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from hearts.cards import Card, pretty
from replays.places import Game
from replays.results import CONTESTED
from replays.timeline import bot_name

KINDS = {
    "solo": "Against bots",
    "practice": "Practice",
    "private": "Private",
    "public": "Public",
    "ranked": "Ranked",
    "daily": "Daily deal",
    "imported": "Imported",
}

register = template.Library()
register.filter(bot_name)


@register.filter
def kind_title(kind: str) -> str:
    return KINDS[kind]


@register.filter
def has_winner(kind: str) -> bool:
    return kind not in ("practice", "daily")


@register.filter
def chip(card: Card) -> SafeString:
    return format_html('<span class="chip suit-{}">{}</span>', card[1], pretty(card))


@register.filter
def figure(number: object) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


@register.filter
def fate(game: Game, player: int | None) -> str:
    """How a game ended, for this player if they were in it; empty if it simply finished without them."""
    seat = game.seated.get(player) if player else None
    if game.table.voided:
        return "Void"
    if seat is None and player in game.quitters:
        return "Left"
    if game.table.status == "playing":
        return "In play"
    if game.table.status == "closed":
        return "" if game.table.kind == "imported" else "Unfinished"
    if seat is None or game.table.kind not in CONTESTED:
        return ""
    return "Won" if game.places[seat].won else "Lost"
