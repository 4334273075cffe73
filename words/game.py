"""The English of the messages that `hearts` names by id."""

from hearts.messages import Message
from hearts.rules import Rules
from words.marking import phrase

SENTENCES: dict[str, Message] = {
    "solo_table": phrase("Against bots"),
    "practice_table": phrase("Practice"),
    "private_table": phrase("Private"),
    "public_table": phrase("Public"),
    "ranked_table": phrase("Ranked"),
    "daily_table": phrase("Daily deal"),
    "imported_table": phrase("Imported"),
}

_SEAT_NAMES = {"North": phrase("North"), "East": phrase("East"), "South": phrase("South"), "West": phrase("West")}


def seat_name(rules: Rules, seat: int) -> Message:
    return _SEAT_NAMES[rules.seat_names[seat]]
