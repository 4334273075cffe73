"""A seat's view in, its cards out, at each level."""

import math
import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from bots.blunders import chances, may_have_reason
from bots.briefing import briefed, for_points
from bots.features import OUTPUTS, POINTS_PER_UNIT, Floats, observe
from bots.habits import habitual, instinctive
from bots.lapses import forget_cards, forget_voids, overlook_moon
from bots.network import OUTLOOK, PLAYER, Network, load, load_player
from hearts.cards import INDEX, Card, Cards
from hearts.levels import Level
from hearts.view import SeatView

# Raise this with any change to the cards that a level chooses. A day's daily deal is played against one version.
REVISION = 1


class Skill(NamedTuple):
    """How a level falls short of the network; the defaults are the network itself."""

    # It follows the rules of thumb unless it sees a card that is better by this many points.
    pass_habit: float = 0
    play_habit: float = 0
    forgets: str = ""  # the ranks of which it loses count
    remembers_voids: bool = True
    sees_moons: bool = True
    plays_for_match: bool = True
    # What a card that looks like a plain blunder must gain, in points, for a moon or the score to be a real reason.
    real_reason: float = 1


# The beginner has only its instincts, and no network.
SKILLS: dict[Level, Skill] = {
    "casual": Skill(
        pass_habit=math.inf,
        play_habit=2,
        forgets="23456789T",
        remembers_voids=False,
        sees_moons=False,
        plays_for_match=False,
        real_reason=math.inf,
    ),
    "strong": Skill(pass_habit=1.5, play_habit=0.5, forgets="23", real_reason=4),
    "master": Skill(),
}


def choose(view: SeatView, level: Level, network: Network | None = None) -> Cards:
    """Three cards to pass or one to play. The same view and level always give the same cards, in any thread."""
    if view.ask == "play" and len(view.legal) == 1:
        return view.legal
    if level == "beginner":
        return pick_in_turn(view, instinctive)
    skill = SKILLS[level]
    told = briefed(view) if skill.plays_for_match else for_points(view)
    return pick_in_turn(told, partial(_pick, skill, network or load_player()))


def pick_in_turn(view: SeatView, pick: Callable[[SeatView, Cards], Card]) -> Cards:
    """One pick for a play; for a pass three, each made knowing the earlier ones."""
    if view.ask == "play":
        return (pick(view, view.legal),)
    held = view.held
    for _ in range(3):
        card = pick(view, tuple([other for other in held if other not in view.passed]))
        view = replace(view, passed=(*view.passed, card))
    return view.passed


@cache
def version() -> str:
    """A name for how the bots play. It differs after a change to the levels, and with other weights."""
    return f"{REVISION}-{zlib.crc32(PLAYER.read_bytes()):08x}"


def warm_up() -> None:
    """Read the weights now, so that the first decision does not wait for them."""
    load_player()
    load(OUTLOOK)


def _pick(skill: Skill, network: Network, view: SeatView, cards: Cards) -> Card:
    habit = skill.pass_habit if view.ask == "pass" else skill.play_habit
    if habit == math.inf:
        return habitual(view, cards)
    outputs = network(_perceive(view, skill))
    policy, worth = outputs[OUTPUTS["policy"]].tolist(), outputs[OUTPUTS["worth"]]

    def gain(card: Card, other: Card) -> float:
        return float(worth[INDEX[card]] - worth[INDEX[other]]) * POINTS_PER_UNIT

    def favourite(among: Cards) -> Card:
        best = max(among, key=lambda card: policy[INDEX[card]])
        usual = habitual(view, among) if habit else best
        return usual if gain(best, usual) < habit else best

    card = favourite(cards)
    for kind, blunders in chances(view):
        if card in blunders:
            sound = favourite(tuple(other for other in cards if other not in blunders))
            if gain(card, sound) < skill.real_reason or not may_have_reason(view, kind):
                card = sound
    return card


def _perceive(view: SeatView, skill: Skill) -> Floats:
    inputs = observe(view)
    if skill.forgets:
        forget_cards(inputs, view, skill.forgets)
    if not skill.remembers_voids:
        forget_voids(inputs)
    if not skill.sees_moons:
        overlook_moon(inputs)
    return inputs
