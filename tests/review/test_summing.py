import re

from hearts.notation import Record
from hearts.rules import Rules
from tests.review.records import reviewed
from tests.support.hands import chooser, dealt_hand, positions
from words import game, review


def reasons_of(hands, players=()):
    judged = reviewed(Record(Rules(), hands, players))
    return " ".join(decision.reason for hand in judged.hands for decision in hand.decisions)


def test_reasons_name_the_players_even_one_called_after_another_seat():
    hands = tuple([*positions(dealt_hand(Rules(), "left", seed), chooser(seed))][-1] for seed in (19, 50, 55))
    names = dict(zip(Rules().seat_names, ("West", "Ben", "Cy", "North"), strict=True))
    by_compass = reasons_of(hands)
    assert re.search("North|West", by_compass)
    assert reasons_of(hands, tuple(names.values())) == re.sub("|".join(names), lambda seat: names[seat[0]], by_compass)


def test_no_reason_has_the_id_of_a_message_of_the_game():
    assert not review.SENTENCES.keys() & game.SENTENCES.keys()
