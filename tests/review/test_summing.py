import re

from hearts.cards import SEAT_NAMES
from hearts.notation import Record
from hearts.rules import Rules
from review.judging import review_record
from tests.support.hands import chooser, dealt_hand, positions


def reasons_of(hands, players=()):
    review = review_record(Record(Rules(), hands, players))
    return " ".join(decision.reason for hand in review.hands for decision in hand.decisions)


def test_reasons_name_the_players_even_one_called_after_another_seat():
    hands = tuple([*positions(dealt_hand(Rules(), "left", seed), chooser(seed))][-1] for seed in (19, 50, 55))
    names = dict(zip(SEAT_NAMES, ("West", "Ben", "Cy", "North"), strict=True))
    by_compass = reasons_of(hands)
    assert re.search("North|West", by_compass)
    assert reasons_of(hands, tuple(names.values())) == re.sub("|".join(names), lambda seat: names[seat[0]], by_compass)
