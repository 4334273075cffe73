import pytest

from bots.arena.contest import Contest, play_rounds
from bots.arena.games import Seated, play_deal
from bots.arena.league import STYLES
from bots.arena.players import enter
from bots.ratings import LADDER
from hearts.rules import PRESETS
from tests.bots.positions import position, seeded_views

FIRST = "2C AC 5C 9C / "
HELD = "3D 8D KD 2H 7H KH 3S 4S 8S TS JS JC"


@pytest.mark.parametrize("style", STYLES)
def test_a_style_plays_legal_cards_under_every_preset(style):
    for rules in PRESETS.values():
        for number in range(1, 5):
            assert play_deal([Seated(style, enter(style))] * 4, rules, "tests", number).hands[0].over


def test_no_two_styles_play_alike():
    views = seeded_views(8)
    assert len({tuple(map(enter(style), views)) for style in STYLES}) == len(STYLES)


@pytest.mark.parametrize(
    ("style", "trick", "card"),
    [
        ("always-shoot", "9D", "KD"),
        ("always-duck", "9D 2D 4D", "8D"),
        ("hunt-queen", "", "JS"),
        ("void-suit", "", "JC"),
        ("win-early", "9D", "KD"),
    ],
)
def test_a_style_shows_its_habit(style, trick, card):
    assert enter(style)(position(HELD, FIRST + trick)) == (card,)


@pytest.mark.parametrize(("opponent", "least", "most"), [("rules-of-thumb", 0.4, 1), ("casual", 0, 0.15)])
def test_always_shooting_beats_habits_but_not_noise(opponent, least, most):
    rounds = list(play_rounds(Contest("always-shoot", opponent, seating="1v3"), 25, jobs=1))
    assert least <= sum(played.a.moons for played in rounds) / len(rounds) <= most


@pytest.mark.parametrize(("level", "most"), [("beginner", 0.6), ("casual", 0.3), ("strong", 0.1)])
def test_no_style_won_too_often_in_the_matches_behind_the_ratings(level, most):
    tables = [(style, one) for style in STYLES for one in LADDER.results if one.seats == {style: 1, level: 3}]
    assert len(tables) == 2 * len(STYLES)
    assert max(one.share(style) for style, one in tables) <= most
