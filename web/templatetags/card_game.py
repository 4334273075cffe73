"""Cards and rules, as pages show them."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy, pgettext_lazy

from web.rule_names import house_rules, rules_title

_RANK_NAMES = {
    "T": "10",
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
    "A": pgettext_lazy("rank", "ace"),
}
_CARD_NAMES = {
    "C": gettext_lazy("{rank} of clubs"),
    "D": gettext_lazy("{rank} of diamonds"),
    "H": gettext_lazy("{rank} of hearts"),
    "S": gettext_lazy("{rank} of spades"),
}

register = template.Library()
register.filter(rules_title)
register.filter(house_rules)


@register.simple_tag
def cards(names: str) -> SafeString:
    """A row of cards, such as "QS 2H", for the deck to draw."""
    row = names.split()
    spoken = ", ".join(_CARD_NAMES[suit].format(rank=_RANK_NAMES.get(rank, rank)) for rank, suit in map(tuple, row))
    places = format_html_join("", '<span data-picture="{}"></span>', ((card,) for card in row))
    return format_html('<span class="pictures" role="img" aria-label="{}">{}</span>', spoken, places)
