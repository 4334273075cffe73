import pytest

from hearts.rules import parse_rules
from hearts.tricks import Play, legal_cards_and_reason, winning_play
from words.saying import in_english

FIRST = "2C 3C 4C 5C "


def legal(held, played="", rules=""):
    plays = [Play(n % 4, card) for n, card in enumerate(played.split())]
    cards, reason = legal_cards_and_reason(tuple(held.split()), plays, parse_rules(rules))
    return " ".join(cards), in_english(reason) if reason else ""


@pytest.mark.parametrize(
    ("held", "played", "rules", "cards", "reason"),
    [
        ("2C AC QS", "", "", "2C", "The 2♣ leads the first trick."),
        ("9C 9D QS", "2C", "", "9C", "You must follow suit: play clubs."),
        ("9D 4H QS", "2C", "", "9D", "No penalty cards on the first trick."),
        ("JD 4H QS", "2C", "omnibus", "JD", "No penalty cards on the first trick."),
        ("4H 5H QS", "2C", "", "4H 5H QS", ""),
        ("9D 4H QS", "2C", "first_trick=allowed", "9D 4H QS", ""),
        ("9D 4H QS", "2C", "first_trick=free", "9D 4H QS", ""),
        ("2S KS AS", "2C", "black-maria", "2S", "No penalty cards on the first trick."),
        ("4H QS", "2C", "queen-only", "4H", "No penalty cards on the first trick."),
        ("9D 4H QS", FIRST + "6C", "", "9D 4H QS", ""),
        ("9D 4H", FIRST, "", "9D", "Hearts are not broken yet."),
        ("4H 5H QS", FIRST, "", "QS", "Hearts are not broken yet."),
        ("4H 5H", FIRST, "", "4H 5H", ""),
        ("9D 4H", FIRST + "6C 7C 8C 2H", "", "9D 4H", ""),
        ("9D 4H", FIRST + "6C 7C 8C QS", "", "9D", "Hearts are not broken yet."),
        ("9D 4H", FIRST + "6C 7C 8C QS", "queen_breaks_hearts=yes", "9D 4H", ""),
    ],
)
def test_legal_cards(held, played, rules, cards, reason):
    assert legal(held, played, rules) == (cards, reason)


def test_the_highest_card_of_the_led_suit_takes_the_trick():
    assert winning_play([Play(2, "5D"), Play(3, "AS"), Play(0, "TD"), Play(1, "9D")]) == (0, "TD")
