from zoneinfo import ZoneInfo

import msgspec
import pytest

from hearts.messages import Message
from tests.words.catalogues import LANGUAGE, pseudo
from web.words import say
from words.marking import phrase, plural
from words.saying import in_english


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (phrase("Play {card:card}.", card="QS"), "Play Q♠."),
        (phrase("Pass {cards:card}.", cards=("TD", "2C")), "Pass 10♦ 2♣."),
        (phrase("{who} won.", who=("Ada", "Ben")), "Ada and Ben won."),
        (phrase("{who} won.", who=("Ada", phrase("a bot"), "Cy")), "Ada, a bot and Cy won."),
        (phrase("Hello, {name:user}.", name="אבי"), "Hello, \u2068אבי\u2069."),
        (phrase("Hello, {name}.", name="{name} %s"), "Hello, {name} %s."),
        (phrase("Until {end:moment}.", end=86_400), "Until 02 Jan 1970, 00:00 UTC."),
        (plural("{count} hand", "{count} hands", count=1), "1 hand"),
        (plural("{count} hand", "{count} hands", count=0), "0 hands"),
        (Message("Stored as English, {braces} and all."), "Stored as English, {braces} and all."),
        (Message(""), ""),
    ],
)
def test_a_message_reads_the_same_in_a_terminal_on_a_page_and_after_being_stored(message, said):
    stored = msgspec.json.decode(msgspec.json.encode(message), type=Message)
    assert in_english(message) == say(message) == say(stored) == said


def test_one_message_is_said_in_each_readers_language_and_zone(pseudo_language):
    message = phrase("{first} and {last}", first=phrase("{at:moment}", at=0), last="Ben")
    assert say(message, "en", ZoneInfo("Asia/Tokyo")) == "01 Jan 1970, 09:00 and Ben"
    assert say(message, LANGUAGE, ZoneInfo("Europe/Paris")) == pseudo("01 Jan 1970, 01:00 and ") + "Ben"
