"""The presets and house rules in the words that pages use."""

from functools import lru_cache
from typing import NamedTuple

from hearts.rules import PRESETS, Rules, differences, nearest_preset


class Variant(NamedTuple):
    title: str
    idea: str
    target: int

    @property
    def gist(self) -> str:
        return f"{self.idea}. To {self.target}."


class HouseRule(NamedTuple):
    label: str
    values: dict[str, str]  # each value as `hearts.rules` writes it, and a phrase that stands alone


VARIANTS = {
    name: Variant(title, idea, PRESETS[name].target)
    for name, title, idea in [
        ("standard", "Standard", "Hearts cost 1, the Q♠ 13"),
        ("omnibus", "Omnibus", "The J♦ is worth −10"),
        ("omnibus-free", "Omnibus, free first trick", "Nothing scores on trick one"),
        ("omnibus-ten", "Omnibus with the ten", "The 10♦ is worth −10"),
        ("black-maria", "Black Maria", "The K♠ and A♠ cost too"),
        ("queen-only", "Queen only", "Only the Q♠ counts"),
    ]
}

HOUSE_RULES = {
    "bonus_card": HouseRule("Bonus card", {"none": "No bonus card", "JD": "J♦ is −10", "TD": "10♦ is −10"}),
    "penalties": HouseRule(
        "Penalty cards",
        {
            "standard": "Hearts and Q♠ count",
            "black_maria": "Hearts, Q♠, K♠ and A♠ count",
            "queen_only": "Only Q♠ counts",
        },
    ),
    "first_trick": HouseRule(
        "First trick",
        {
            "barred": "No penalty card on trick one",
            "allowed": "Any card on trick one",
            "free": "Nothing scores on trick one",
        },
    ),
    "queen_breaks_hearts": HouseRule(
        "Breaking hearts", {"no": "Only a heart breaks hearts", "yes": "Q♠ breaks hearts"}
    ),
    "moon": HouseRule(
        "Shooting the moon",
        {"add": "A moon adds to the others", "subtract": "A moon subtracts", "best": "A moon subtracts to save a loss"},
    ),
    "passing": HouseRule("Passing", {"yes": "Pass three cards", "no": "No passing"}),
}


@lru_cache(maxsize=1024)
def rules_title(rules: Rules) -> str:
    """Such as "Omnibus to 75" or "Standard, 4 hands"."""
    title = VARIANTS[nearest_preset(rules)].title
    if rules.hands is None:
        return f"{title} to {rules.target}"
    return f"{title}, {rules.hands} hand{'s' * (rules.hands > 1)}"


@lru_cache(maxsize=1024)
def house_rules(rules: Rules) -> tuple[str, ...]:
    """What `rules_title` leaves unsaid."""
    return _in_words(differences(rules, PRESETS[nearest_preset(rules)]))


def rules_gist(rules: Rules) -> str:
    """Such as "The 10♦ is worth −10. No passing. To 61."."""
    preset = nearest_preset(rules)
    changed = differences(rules, PRESETS[preset]).keys()
    if changed & {"bonus_card", "penalties", "first_trick"}:
        # The preset's idea may contradict them, so every change from the standard game is spelt out.
        said = _in_words(differences(rules, Rules()))
    else:
        said = (VARIANTS[preset].idea, *house_rules(rules))
    length = f"To {rules.target}" if rules.hands is None else f"{rules.hands} hand{'s' * (rules.hands > 1)}"
    return ". ".join([*said, length]) + "."


def _in_words(options: dict[str, str]) -> tuple[str, ...]:
    return tuple(HOUSE_RULES[name].values[value] for name, value in options.items() if name in HOUSE_RULES)
