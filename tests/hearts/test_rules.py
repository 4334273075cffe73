import pytest
from hypothesis import given

from hearts.refusal import Refusal
from hearts.rules import PRESETS, Rules, format_rules, parse_rules
from hearts.table.events import CardPlayed, HandDealt, HandEnded
from tests.support.hands import Scene, any_rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("", Rules()),
        ("Black Lady", Rules()),
        ("OMNIBUS; Target = 61", Rules("JD", target=61)),
        ("omnibus_free", Rules("JD", first_trick="free", target=75)),
        ("omnibus-ten", Rules("TD", target=75)),
        ("bonus-card=10♦️ penalties=Black-Maria", Rules("TD", "black_maria")),
        ("queen-only, passing=no, hands=4", Rules(penalties="queen_only", passing=False, hands=4)),
    ],
)
def test_rules_as_people_write_them(text, rules):
    assert parse_rules(text) == rules


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("spades", "Unknown rules 'spades'"),
        ("jokers=yes", "Unknown option 'jokers'"),
        ("target=24", "from 25 to 150"),
        ("target=151", "from 25 to 150"),
        ("hands=17", "from 1 to 16"),
        ("moon=add moon=best", "twice"),
    ],
)
def test_wrong_rules_are_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_rules(text)


@given(any_rules)
def test_written_rules_read_back(rules):
    assert parse_rules(format_rules(rules)) == rules


def test_presets_are_written_by_name():
    assert [format_rules(rules) for rules in PRESETS.values()] == list(PRESETS)


def test_the_passing_cycle():
    assert [Rules().direction(hand) for hand in range(1, 6)] == ["left", "right", "across", "hold", "left"]
    assert Rules(passing=False).direction(1) == "hold"


@pytest.mark.parametrize(
    ("base", "option"),
    [
        ("", "bonus_card=JD"),
        ("bonus_card=JD", "bonus_card=TD"),
        ("", "penalties=black_maria"),
        ("", "penalties=queen_only"),
        ("", "first_trick=allowed"),
        ("first_trick=allowed", "first_trick=free"),
        ("", "queen_breaks_hearts=yes"),
        ("", "moon=subtract"),
        ("", "moon=best"),
        ("", "passing=no"),
        ("", "target=50"),
        ("", "hands=2"),
    ],
)
def test_every_option_changes_play_at_a_table(base, option):
    def match(rules, seed):
        scene = Scene("solo", (1, "casual", "casual", "casual"), parse_rules(rules), seed).play()
        return scene.events(HandDealt | CardPlayed | HandEnded)

    assert any(match(base, seed) != match(option, seed) for seed in range(200))
