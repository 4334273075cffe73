from hearts.rules import Rules
from tests.support.hands import chooser, dealt_hand, positions


def test_a_seat_knows_the_tricks_and_which_cards_are_still_out():
    for hand in positions(dealt_hand(Rules(), "left", 1), chooser(1)):
        if hand.passing:
            continue
        view = hand.view(0)
        assert sorted(view.unseen) == sorted(card for held in hand.held[1:] for card in held)
        assert (view.trick, view.trick_number, view.tricks) == (hand.trick, hand.trick_number, hand.tricks)
        assert (*(play for trick in view.tricks for play in trick.plays), *view.trick) == hand.plays
        assert view.trick_number == len(view.tricks) + 1
        assert view.last_to_play == (len(view.trick) == 3)
