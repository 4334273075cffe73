"""The house rules, for the rules page and the table's list of those in force."""

from django import template

from web.rule_names import HOUSE_RULES, HouseRule, rules_in_force

register = template.Library()
register.filter(rules_in_force)


@register.simple_tag
def every_house_rule() -> list[HouseRule]:
    return list(HOUSE_RULES.values())
