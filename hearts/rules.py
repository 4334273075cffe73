"""House rules: the options, the presets, and their written form ("omnibus, target=100")."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, get_args, get_origin

import msgspec

from hearts.cards import DECK, QUEEN, Card
from hearts.refusal import Refusal

Direction: TypeAlias = Literal["left", "right", "across", "hold"]
Penalties: TypeAlias = Literal["standard", "black_maria", "queen_only"]

PASS_OFFSETS: dict[Direction, int] = {"left": 1, "right": 3, "across": 2, "hold": 0}
PASS_CYCLE: tuple[Direction, ...] = tuple(PASS_OFFSETS)
BONUS = -10
OFFERED_TARGETS = (50, 61, 75, 100)

_HEARTS = {card: 1 for card in DECK if card[1] == "H"}
_PENALTY_CARDS: dict[Penalties, dict[Card, int]] = {
    "standard": _HEARTS | {QUEEN: 13},
    "black_maria": _HEARTS | {QUEEN: 13, "KS": 10, "AS": 7},
    "queen_only": {QUEEN: 13},
}

TARGETS = range(25, 151)
HAND_COUNTS = range(1, 17)


class Rules(msgspec.Struct, frozen=True):
    bonus_card: Literal["JD", "TD"] | None = None
    penalties: Penalties = "standard"
    first_trick: Literal["barred", "allowed", "free"] = "barred"
    queen_breaks_hearts: bool = False
    moon: Literal["add", "subtract", "best"] = "add"
    passing: bool = True
    target: Annotated[int, msgspec.Meta(ge=TARGETS[0], le=TARGETS[-1])] = 100
    hands: Annotated[int, msgspec.Meta(ge=HAND_COUNTS[0], le=HAND_COUNTS[-1])] | None = None

    @property
    def penalty_cards(self) -> Mapping[Card, int]:
        return _PENALTY_CARDS[self.penalties]

    def points(self, card: Card) -> int:
        """What taking this card scores: its penalty, or the bonus."""
        return BONUS if card == self.bonus_card else self.penalty_cards.get(card, 0)

    def direction(self, hand: int) -> Direction:
        """Where cards are passed in a match's hand, counted from 1."""
        return PASS_CYCLE[(hand - 1) % 4] if self.passing else "hold"


PRESETS: dict[str, Rules] = {
    "standard": Rules(),
    "omnibus": Rules(bonus_card="JD", target=75),
    "omnibus-free": Rules(bonus_card="JD", target=75, first_trick="free"),
    "omnibus-ten": Rules(bonus_card="TD", target=75),
    "black-maria": Rules(penalties="black_maria"),
    "queen-only": Rules(penalties="queen_only"),
}
_PRESET_SPELLINGS = PRESETS | {"black-lady": PRESETS["standard"]}
_WORDS: dict[str, object] = {"yes": True, "no": False, "none": None, "jd": "JD", "td": "TD", "10d": "TD"}
_WORDS |= {f"{rank}{sign}": card for sign in "♦♢" for rank, card in (("j", "JD"), ("t", "TD"), ("10", "TD"))}
_WORDS |= {f"{sign}{rank}": card for sign in "♦♢" for rank, card in (("j", "JD"), ("t", "TD"), ("10", "TD"))}
_OPTIONS = {field.name: field.type for field in msgspec.structs.fields(Rules)}


def with_options(rules: Rules, options: Mapping[str, str]) -> Rules:
    """`rules` changed by options as people write them, such as {"passing": "no"}."""
    for name, text in options.items():
        if name not in _OPTIONS:
            raise Refusal("rules", f"Unknown option '{name[:40]}'. The options are {', '.join(_OPTIONS)}.")
        word = text.lower().replace("-", "_")
        try:
            rules = msgspec.convert(msgspec.structs.asdict(rules) | {name: _WORDS.get(word, word)}, Rules, strict=False)
        except msgspec.ValidationError:
            raise Refusal("rules", f"{name} can't be '{text[:40]}'. It is {_choices(_OPTIONS[name])}.") from None
    return rules


def parse_rules(text: str) -> Rules:
    """Read a preset, options, or both: "omnibus, target=100"."""
    words = re.sub(r" ?= ?", "=", " ".join(re.sub("[,;\ufe0e\ufe0f]", " ", text).lower().split())).split()
    name = "-".join(word for word in words if "=" not in word).replace("_", "-") or "standard"
    if name not in _PRESET_SPELLINGS:
        raise Refusal("rules", f"Unknown rules '{name[:40]}'. The presets are {', '.join(PRESETS)}.")
    options: dict[str, str] = {}
    for option, _, value in (word.partition("=") for word in words if "=" in word):
        if options.setdefault(option.replace("-", "_"), value) != value:
            raise Refusal("rules", f"{option[:40]} is given twice, with different values.")
    return with_options(_PRESET_SPELLINGS[name], options)


def differences(rules: Rules, base: Rules) -> dict[str, str]:
    """The options, as people write them, that turn `base` into `rules`."""
    written = {name: getattr(rules, name) for name in _OPTIONS if getattr(rules, name) != getattr(base, name)}
    return {name: _written(value) for name, value in written.items()}


@lru_cache(256)
def nearest_preset(rules: Rules) -> str:
    """The preset that plays most like `rules`; the length of the match does not count."""
    return min(PRESETS, key=lambda name: len(differences(rules, PRESETS[name]).keys() - {"target", "hands"}))


@lru_cache(256)
def format_rules(rules: Rules) -> str:
    preset = nearest_preset(rules)
    return ", ".join([preset, *(f"{name}={value}" for name, value in differences(rules, PRESETS[preset]).items())])


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _choices(option: object) -> str:
    """An option's type in words: "add, subtract or best"."""
    if option is bool:
        return "yes or no"
    parts = get_args(option)
    if get_origin(option) is Literal:
        return f"{', '.join(parts[:-1])} or {parts[-1]}"
    if get_origin(option) is Annotated:
        return f"a whole number from {parts[1].ge} to {parts[1].le}"
    return f"none, or {_choices(parts[0])}"
