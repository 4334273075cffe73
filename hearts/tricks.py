"""Which cards may be played, and who takes a trick."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts.cards import INDEX, QUEEN, SUIT_NAMES, Card, Cards
from hearts.rules import Rules


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    """One that is finished."""

    plays: Sequence[Play]
    taker: int


_STANDARD = Rules()


def current_trick(plays: Sequence[Play], rules: Rules = _STANDARD) -> Sequence[Play]:
    """The cards on the table; none when the next card leads."""
    return plays[len(plays) - len(plays) % rules.seats :]


def finished_tricks(plays: Sequence[Play], rules: Rules = _STANDARD) -> list[Sequence[Play]]:
    size = rules.seats
    return [plays[start : start + size] for start in range(0, len(plays) - size + 1, size)]


def winning_play(trick: Sequence[Play]) -> Play:
    """The play that holds a full or partial trick."""
    best = trick[0]
    for play in trick:
        if play.card[1] == best.card[1] and INDEX[play.card] > INDEX[best.card]:
            best = play
    return best


def hearts_broken(plays: Sequence[Play], rules: Rules) -> bool:
    return any(card[1] == "H" or (card == QUEEN and rules.queen_breaks_hearts) for _, card in plays)


def legal_cards_and_reason(held: Cards, plays: Sequence[Play], rules: Rules) -> tuple[Cards, str]:
    """The legal cards of the seat to play, and why its other cards are not. One rule at most ever applies."""
    trick = current_trick(plays, rules)
    if not plays:
        return (rules.first_lead,), "The 2♣ leads the first trick."
    if not trick:
        if not hearts_broken(plays, rules) and (others := tuple(card for card in held if card[1] != "H")):
            return others, "Hearts are not broken yet."
        return held, ""
    led = trick[0].card[1]
    if following := tuple(card for card in held if card[1] == led):
        return following, f"You must follow suit: play {SUIT_NAMES[led]}."
    barred = len(plays) < rules.seats and rules.first_trick == "barred"
    if barred and (harmless := tuple(card for card in held if card not in rules.penalty_cards)):
        return harmless, "No penalty cards on the first trick."
    return held, ""


def legal_cards(held: Cards, plays: Sequence[Play], rules: Rules) -> Cards:
    return legal_cards_and_reason(held, plays, rules)[0]
