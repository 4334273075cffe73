"""Cards and rules, as pages show them."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from hearts.cards import SUIT_NAMES
from web.rule_names import house_rules, rules_title

RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}

register = template.Library()
register.filter(rules_title)
register.filter(house_rules)


@register.simple_tag
def cards(names: str) -> SafeString:
    """A row of cards, such as "QS 2H", for the deck to draw."""
    row = names.split()
    spoken = ", ".join(f"{RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}" for rank, suit in map(tuple, row))
    places = format_html_join("", '<span data-picture="{}"></span>', ((card,) for card in row))
    return format_html('<span class="pictures" role="img" aria-label="{}">{}</span>', spoken, places)
