"""Small pieces that the replay pages and the profile share."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from hearts.cards import Card, pretty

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


@register.filter
def kind_title(kind: str) -> str:
    return KINDS[kind]


@register.filter
def chip(card: Card) -> SafeString:
    return format_html('<span class="chip suit-{}">{}</span>', card[1], pretty(card))


@register.filter
def figure(number: object) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")
