import pytest
from hypothesis import given, settings

from hearts.cards import RANKS
from hearts.rules import Rules, parse_rules
from hearts.scoring import hand_scores, match_winners, shooter
from hearts.tricks import Play
from tests.support.hands import any_rules, chooser, dealt_hand, positions, seeds

HEARTS = " ".join(rank + "H" for rank in RANKS)


def taking(*taken, first=(0, "")):
    """Plays in which each seat takes these cards, one a trick, after a first trick that `first` describes."""
    plays = []
    for seat, card in [(first[0], first[1] or "3C"), *((n, c) for n, cards in enumerate(taken) for c in cards.split())]:
        plays += [Play(seat, "AC"), Play((seat + 1) % 4, card), Play((seat + 2) % 4, "2D"), Play((seat + 3) % 4, "3D")]
    return plays


@pytest.mark.parametrize(
    ("rules", "plays", "scores"),
    [
        ("", taking("QS 2H 3H 4H", HEARTS[9:]), (16, 10, 0, 0)),
        ("", taking(f"QS {HEARTS}"), (0, 26, 26, 26)),
        ("moon=subtract", taking(f"QS {HEARTS}"), (-26, 0, 0, 0)),
        ("black-maria", taking(f"QS {HEARTS}", "KS", "AS"), (26, 10, 7, 0)),
        ("black-maria", taking(f"QS KS AS {HEARTS}"), (0, 43, 43, 43)),
        ("queen-only", taking(f"QS {HEARTS}"), (13, 0, 0, 0)),
        ("omnibus", taking(f"QS {HEARTS}", "JD"), (0, 16, 26, 26)),
        ("omnibus", taking(f"QS JD {HEARTS}"), (-10, 26, 26, 26)),
        ("omnibus-ten", taking("QS JD", "TD", HEARTS), (13, -10, 13, 0)),
        ("first_trick=allowed", taking("", HEARTS, first=(0, "QS")), (13, 13, 0, 0)),
        ("omnibus-free", taking("", HEARTS, first=(0, "QS")), (0, 13, 0, 0)),
        ("omnibus-free", taking("QS", HEARTS, first=(2, "JD")), (13, 13, 0, 0)),
        ("omnibus-free", taking(HEARTS, first=(0, "QS")), (0, 26, 26, 26)),
    ],
)
def test_scores(rules, plays, scores):
    assert hand_scores(plays, parse_rules(rules)) == scores


@pytest.mark.parametrize(
    ("rules", "totals", "subtracts"),
    [
        ("moon=best", (0, 0, 0, 0), False),
        ("moon=best", (50, 80, 30, 40), False),
        ("moon=best", (70, 80, 30, 40), True),
        ("moon=best", (56, 80, 30, 40), False),  # a tie for lowest does not end the match
        ("moon=best, hands=1", (70, 0, 0, 0), True),
        ("moon=best, hands=2", (70, 90, 0, 0), False),
    ],
)
def test_best_subtracts_only_when_adding_would_lose_the_match(rules, totals, subtracts):
    scores = hand_scores(taking(f"QS {HEARTS}"), parse_rules(rules), totals)
    assert scores == ((-26, 0, 0, 0) if subtracts else (0, 26, 26, 26))


def test_who_wins():
    assert match_winners((99, 10, 20, 30), 9, Rules()) == ()
    assert match_winners((100, 10, 20, 30), 9, Rules()) == (1,)
    assert match_winners((104, 10, 10, 30), 9, Rules()) == ()
    assert match_winners((104, 10, 10, 30), 9, Rules(), among=[0, 2, 3]) == (2,)
    assert match_winners((104, 10, 10, 30), 3, Rules(hands=4)) == ()
    assert match_winners((40, 10, 10, 30), 4, Rules(hands=4)) == (1, 2)


@settings(max_examples=300)
@given(any_rules, seeds)
def test_every_point_is_accounted_for(rules, seed):
    *_, hand = positions(dealt_hand(rules, "left", seed), chooser(seed))
    free = [card for _, card in hand.plays[:4]] if rules.first_trick == "free" else []
    worth = {"standard": 26, "black_maria": 43, "queen_only": 13}[rules.penalties]
    bonus = -10 * (rules.bonus_card is not None and rules.bonus_card not in free)
    hit = {taker for plays, taker in hand.tricks if any(card in rules.penalty_cards for _, card in plays)}
    moon, total = shooter(hand.plays, rules), sum(hand_scores(hand.plays, rules))
    assert (moon is not None) == (len(hit) == 1 and rules.penalties != "queen_only")
    if moon is None:
        assert total == worth + bonus - sum(rules.penalty_cards.get(card, 0) for card in free)
    else:
        assert total - bonus in {"add": [3 * worth], "subtract": [-worth], "best": [3 * worth, -worth]}[rules.moon]
    assert sorted(card for _, card in hand.plays) == sorted(card for cards in hand.dealt for card in cards)
