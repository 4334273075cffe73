import pytest

from hearts.messages import Message
from review.reasons import reason_for
from tests.bots.positions import position, to_pass
from words.saying import in_english

LOW = "3C 2D 3D 4D 2H 3H 4H 5H"


def said(view, cards, best):
    reason = reason_for(view, cards, best)
    if reason is None:
        return ""
    who = {"who": view.rules.seat_names[reason.parameters["who"]]} if "who" in reason.parameters else {}
    return in_english(Message(reason.id, reason.parameters | who))


@pytest.mark.parametrize(
    ("held", "cards", "best", "reason"),
    [
        (f"{LOW} 9C KC AH 2S QS", "9C KC AH", "KC AH QS", "This keeps the Q♠ with 1 low spade to guard it."),
        (f"{LOW} 9C KC AH KH QS", "9C KC AH", "KC AH QS", "This keeps the Q♠ with no low spades to guard it."),
        (f"{LOW} 2S 3S 4S 5S QS", "4H 5H QS", "3C 4H 5H", "With 4 low spades to guard it, the Q♠ could have stayed."),
        (f"{LOW} 9C KC AH 2S JS", "KC AH JS", "9C KC AH", "This gives away the J♠, a guard against the Q♠."),
        (f"{LOW} 9C JD AH 2S JS", "9C JD AH", "9C 5H AH", "This gives away the J♦, which is worth −10."),
        (f"{LOW} 9C KD AH 2S JS", "9C KD AH", "3C 9C AH", "All the clubs could have gone, to leave a void."),
        (f"{LOW} 9C KD AH 2S JS", "9C KD AH", "KD 5H AH", ""),
    ],
)
def test_reasons_for_a_pass(held, cards, best, reason):
    assert said(to_pass(held, "omnibus"), tuple(cards.split()), tuple(best.split())) == reason


# West wins the first trick with the ace, so after it West leads, and South plays fourth.
FIRST = "2C 7C TC AC /"


@pytest.mark.parametrize(
    ("held", "tricks", "card", "best", "reason"),
    [
        ("AD 2S JS AS", "", "AS", "2S", "The Q♠ is still out, and can be dropped under the A♠."),
        ("AD QS KS AS", "", "QS", "2D", "No higher spade is out, so the Q♠ takes its own trick."),
        ("JD 2S JS AS", "", "JD", "2S", "The A♦ is still out, and can take the J♦."),
        ("AD 2S JS AS", "", "AD", "2S", "Nothing can beat the A♦, and the Q♠ is still out."),
        ("9D 2S JS AS", "", "9D", "4D", "The 4♦ was sure to lose the trick: all the diamonds still out are higher."),
        ("9D 5S JS QS", "", "5S", "9D", "Leading spades uses up the cards that guard the Q♠."),
        ("9D 5S JS AS", "", "9D", "JS", "The J♠ can't take the Q♠, and helps to drive it out."),
        ("9D 5S JS AS", "", "9D", "3C", "The 3♣ was sure to lose the trick: all the clubs still out are higher."),
        ("9D 4S JS KS", "5S 9S QS", "KS", "JS", "The J♠ would have ducked the queen."),
        ("9D 4S JS QS", "5S 9S TS", "QS", "JS", "The Q♠ takes its own trick."),
        ("9D 4S JS QS", "5S AS", "4S", "QS", "The Q♠ could have gone under the A♠."),
        ("9D 4S JS AS", "5S", "AS", "4S", "The Q♠ is still out, and can be dropped under the A♠."),
        ("9D JD JS AS", "5D 6D TD", "9D", "JD", "The J♦ would have won the trick, and the −10 with it."),
        ("9D JD JS AS", "AD", "JD", "9D", "This gives away the J♦, which is worth −10."),
        ("9D 4S JS AS", "5S 9H TS", "JS", "4S", "The 4♠ would have ducked a trick with 1 point in it."),
        ("9D 4S JS AS", "5S 6S TS", "JS", "4S", "This takes the lead. The 4♠ would have left it with East."),
        (
            "9D 4S JS AS",
            "KS",
            "4S",
            "JS",
            "The J♠ would have lost this trick too, and the lower card could have been kept.",
        ),
        ("9D 4S JS AS", "5S 6S TS", "4S", "AS", "The trick holds no points, so the A♠ could have gone for nothing."),
        ("9D 4S JS AS", "5S 6S", "4S", "JS", ""),
        ("9D TD KD AD", "5S", "2H", "5H", "This keeps the 5♥ and throws the lower card."),
        ("9D TD KD AD", "5S", "2H", "AD", ""),
    ],
)
def test_reasons_for_a_card(held, tricks, card, best, reason):
    assert said(position(f"{LOW} {held}", f"{FIRST} {tricks}", "omnibus"), (card,), (best,)) == reason


def test_a_discard_that_keeps_a_dangerous_spade():
    view = position("3C 4C 5C 6C 2H 3H 4H 5H 6H 2S QS AS", f"{FIRST} 5D")
    assert said(view, ("6H",), ("QS",)) == "This was a chance to be rid of the Q♠."
    view = position("3C 4C 5C 6C 2H 3H 4H 5H 6H 2S 3S AS", f"{FIRST} 5D")
    assert said(view, ("6H",), ("AS",)) == "This was a chance to be rid of the A♠ while the Q♠ is out."


def test_a_moon_is_named_only_when_one_player_has_every_point():
    view = position("3C 4C 5C 2H 3H 4H AH 2D 3D 4D 5D", f"{FIRST} AS QS 2S 3S / KH 5H 6H")
    assert said(view, ("2H",), ("AH",)) == "West has every point so far. The A♥ would have stopped the moon."
    view = position("3C 4C 5C 2H 3H 4H AH 2D 3D 4D 5D", f"{FIRST} AS 9H 2S 3S / KH 5H 6H")
    assert said(view, ("2H",), ("AH",)) == ""


def test_a_known_void_behind_is_named():
    view = position("3C 4C 5C 2H 3H 4H AH 2D KD 2S 3S", f"{FIRST} AD 3D 4D 9S / 5D")
    assert said(view, ("KD",), ("2D",)) == "South has no diamonds and is still to play, with the Q♠ out."


def test_nothing_is_said_of_points_in_a_free_first_trick():
    view = position("3C AC 2D 3D 4D 2H 3H 4H 5H 2S 3S 4S 5S", "2C QS", "omnibus-free")
    assert said(view, ("AC",), ("3C",)) == ""
    view = position("3C AC 2D 3D 4D 2H 3H 4H 5H 2S 3S 4S 5S", "2C QS 9C", "omnibus-free")
    assert "queen" not in said(view, ("AC",), ("3C",))
