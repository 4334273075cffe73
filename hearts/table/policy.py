"""What each kind of match allows, and how long things may take."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["solo", "practice", "private", "public", "ranked", "daily", "imported"]
Pace: TypeAlias = Literal["fast", "normal", "relaxed", "untimed"]
Source: TypeAlias = Literal["shuffle", "daily", "import", "practice"]

MINUTE, DAY = 60, 86_400


class Policy(NamedTuple):
    source: Source
    paces: tuple[Pace, ...]  # the first is the default
    hints: bool = False
    newcomers: bool = False  # may take a bot's seat, from the next deal
    spectators: bool = False
    listed: Literal["to_players", "to_all", "next_day"] = "to_players"
    # How long the table stays open with nobody there. With None it never stops for that reason.
    patience: float | None = None
    rated: bool = False
    guests_type: bool = False  # guests may chat freely, beyond the quick phrases
    rematch: bool = False


POLICIES: dict[Kind, Policy] = {
    "solo": Policy("shuffle", ("untimed",), hints=True, rematch=True),
    "practice": Policy("practice", ("untimed",), hints=True),
    "private": Policy(
        "shuffle",
        ("normal", "fast", "relaxed", "untimed"),
        newcomers=True,
        spectators=True,
        patience=DAY,
        guests_type=True,
        rematch=True,
    ),
    "public": Policy(
        "shuffle",
        ("normal", "fast", "relaxed"),
        newcomers=True,
        spectators=True,
        listed="to_all",
        patience=5 * MINUTE,
        rematch=True,
    ),
    "ranked": Policy("shuffle", ("normal",), spectators=True, listed="to_all", rated=True),
    "daily": Policy("daily", ("untimed",), listed="next_day"),
    "imported": Policy("import", ("untimed",)),
}


class Timing(NamedTuple):
    """Seconds allowed for a card, for a pass, and for reading the score sheet."""

    card: float
    passing: float
    sheet: float


TIMINGS: dict[Pace, Timing] = {
    "fast": Timing(8, 20, 8),
    "normal": Timing(20, 40, 15),
    "relaxed": Timing(60, 90, 30),
}

PUBLIC_FORMING = 30  # seconds until bots fill a public table
UNTIMED_SHEET = MINUTE  # so that one absent friend can't hold up the deal
UNTIMED_PATIENCE = 2 * MINUTE  # until the others may play on without a friend
UNTIMED_IDLE = 7 * DAY
STRIKES_UNTIL_AWAY = 2
TURNS_UNTIL_ABANDONED = 13
