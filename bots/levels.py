"""A seat's view in, its cards out, at each level."""

from msgspec.structs import replace

from bots.briefing import briefed
from bots.features import observe
from bots.network import load
from hearts.cards import INDEX, Card, Cards
from hearts.levels import Level
from hearts.view import SeatView


def choose(view: SeatView, level: Level) -> Cards:
    """Three cards to pass or one to play. The same view and level always give the same cards, in any thread."""
    view = briefed(view)
    if view.ask == "play":
        return view.legal if len(view.legal) == 1 else (_best(view, view.legal),)
    for _ in range(3):
        view = replace(view, passed=(*view.passed, _best(view, view.held)))
    return view.passed


def warm_up() -> None:
    """Read the weights now, so that the first decision does not wait for them."""
    load()


def _best(view: SeatView, cards: Cards) -> Card:
    policy = load()(observe(view))
    return max(cards, key=lambda card: policy[INDEX[card]])
