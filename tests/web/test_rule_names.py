import msgspec
import pytest
from django.template.loader import render_to_string

from hearts.rules import PRESETS, Rules, parse_rules
from tests.support.hands import values_of
from web.rule_names import HOUSE_RULES, VARIANTS, house_rules, rules_in_force, rules_title


def test_every_preset_and_every_value_of_every_option_has_words():
    assert list(VARIANTS) == list(PRESETS)
    for field in msgspec.structs.fields(Rules):
        if field.name not in ("target", "hands"):
            named = {
                getattr(parse_rules(f"{field.name}={value}"), field.name) for value in HOUSE_RULES[field.name].values
            }
            assert named == values_of(field.type)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_rules_page_and_the_table_explain_each_house_rule(name):
    label, _, values = HOUSE_RULES[name]
    assert f"<dt>{label}</dt>" in render_to_string("rules/variants.html")
    told = {render_to_string("table/rules.html", {"rules": parse_rules(f"{name}={value}")}) for value in values}
    assert len(told) == len(values)


@pytest.mark.parametrize(
    ("written", "title", "more"),
    [
        ("standard", "Standard to 100", []),
        ("omnibus, target=61, passing=no", "Omnibus to 61", ["No passing"]),
        ("black-maria, hands=1", "Black Maria, 1 hand", []),
        ("bonus_card=TD, hands=4, moon=subtract", "Omnibus with the ten, 4 hands", ["A moon subtracts"]),
    ],
)
def test_rules_in_words(written, title, more):
    assert (rules_title(parse_rules(written)), list(house_rules(parse_rules(written)))) == (title, more)


def test_the_table_lists_the_rules_in_force_in_the_order_of_a_hand():
    assert rules_in_force(parse_rules("black-maria, bonus_card=JD, passing=no, moon=subtract")) == [
        "Each heart costs 1 point, the Q♠ 13, the K♠ 10 and the A♠ 7. The J♦ takes 10 off.",
        "No cards are passed.",
        "The 2♣ leads. No penalty card may fall on the first trick.",
        "A heart may not be led until a heart has been played.",
        "Take every penalty card to shoot the moon: 43 points come off your total.",
    ]
    assert rules_in_force(PRESETS["queen-only"])[-1] == "There is no moon."
