"""The written record of a game, in a form that a person can type. docs/notation.md describes it."""

import json
import re
import unicodedata
from collections.abc import Iterator

import msgspec

from hearts.cards import INDEX, SEAT_LETTERS, SEAT_NAMES, SEATS, Card, Cards
from hearts.hand import Hand
from hearts.lineups import Lineups, NameChange, written_lineups
from hearts.recording import NotationError as NotationError
from hearts.recording import Recording
from hearts.refusal import Refusal
from hearts.rules import Rules, format_rules, parse_rules
from hearts.scoring import NO_POINTS, Scores, add_scores, hand_scores
from hearts.titles import heading_by_another_name, mistyped_heading

MAX_BYTES = 1_000_000
TOO_LARGE = "The record is over 1 MB."
LONGEST_LINE = 1000
LONGEST_CARD = 8
MOST_TITLE_LINES = 200
DESCRIBED = "The notation is described on a server's /import/ page, and in docs/notation.md."
FOREIGN = f"This is not Moonshot Hearts notation: no line such as 'Hand: left' starts a hand. {DESCRIBED}"

_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
# Marks that copying leaves behind are dropped. Control characters must reach no terminal, page or database.
_UNSEEN: dict[int, str | None] = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if not chr(code).isspace()}
_UNSEEN |= dict.fromkeys([0xFEFF, 0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A)])
_SEAT = r"(?P<seat>n(?:orth)?|e(?:ast)?|s(?:outh)?|w(?:est)?)"
_LINE = re.compile(
    rf"(?:(?P<word>rules|players|totals|hand)(?: \d+)? ?:|{_SEAT}(?P<passes> passes)? ?:|(?P<trick>\d{{1,4}}) ?[.):])",
    re.IGNORECASE | re.ASCII,
)


class Record(msgspec.Struct, frozen=True):
    rules: Rules
    hands: tuple[Hand, ...]
    players: tuple[str, ...] = ()
    totals: Scores = NO_POINTS  # before the first hand
    changes: tuple[NameChange, ...] = ()

    def lineups(self) -> Iterator[Lineups]:
        return written_lineups(self.hands, self.players, self.changes)

    def scores(self) -> Iterator[Scores]:
        """Each hand's scores; for an unfinished last hand, the points taken so far."""
        totals = self.totals
        for number, hand in enumerate(self.hands, 1):
            scores = hand_scores(hand.plays, self.rules, totals, number)
            totals = add_scores(totals, scores)
            yield scores


def decode_text(data: bytes) -> str:
    """A file's bytes, in any encoding of Unicode."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", TOO_LARGE)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NotationError(line, "This is not Unicode text. Save it as UTF-8.") from None


def parse_record(text: str, most_hands: int | None = None) -> Record:
    """Read a record and hold every card against the rules; raises `NotationError` at the first wrong line."""
    if len(text) > MAX_BYTES:
        raise Refusal("too_large", TOO_LARGE)
    reader, last = _Reader(), 1
    try:
        for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            if line := " ".join(raw.partition("#")[0].translate(_UNSEEN).split()):
                last = number
                reader.read(line, number)
                if most_hands is not None and reader.game and len(reader.game.hands) > most_hands:
                    raise Refusal("notation", f"A record may have at most {most_hands} hands here.")
        return reader.finish()
    except NotationError:
        raise
    except Refusal as refusal:
        raise NotationError(last, refusal.message.id) from None


def parse_card(word: str) -> Card:
    # Normalizing a long run of accents takes time in step with its square.
    if len(word) <= LONGEST_CARD:
        plain = unicodedata.normalize("NFKC", word).translate(_SUIT_LETTERS).upper().replace("10", "T")
        for card in (plain, plain[::-1]):
            if card in INDEX:
                return card
    raise Refusal("notation", f"'{word[:20]}' is not a card. Write the rank and the suit, such as QS or 10♦.")


def format_record(record: Record) -> str:
    changed = {(hand, trick): [_players_line(players)] for hand, trick, players in record.changes}
    lines = [f"Rules: {format_rules(record.rules)}"]
    if record.players:
        lines.append(_players_line(record.players))
    if record.totals != NO_POINTS:
        lines.append("Totals: " + " ".join(map(str, record.totals)))
    for number, hand in enumerate(record.hands, 1):
        lines += ["", *changed.get((number, 0), ()), f"Hand: {hand.direction}"]
        lines += [f"{SEAT_LETTERS[seat]}: {' '.join(hand.dealt[seat])}" for seat in SEATS]
        lines += [f"{SEAT_LETTERS[seat]} passes: {' '.join(hand.passed[seat])}" for seat in SEATS if hand.passed[seat]]
        for trick, start in enumerate(range(0, len(hand.plays), 4), 1):
            cards = " ".join(card for _, card in hand.plays[start : start + 4])
            lines += [*changed.get((number, trick), ()), f"{trick}. {cards}"]
    return "\n".join(lines) + "\n"


def _players_line(players: tuple[str, ...]) -> str:
    names = (" ".join(re.sub("[,#]", " ", name).translate(_UNSEEN).split()) for name in players)
    return "Players: " + ", ".join(name or SEAT_NAMES[seat] for seat, name in enumerate(names))


def _parse_cards(text: str) -> Cards:
    return tuple(parse_card(word) for word in re.sub("[,;]", " ", text).split())


def _parse_players(text: str) -> tuple[str, ...]:
    players = tuple(name.strip() for name in text.split(",")) if "," in text else tuple(text.split())
    if len(players) != 4 or not all(0 < len(name) <= 60 for name in players):
        raise Refusal("notation", "Name four players, parted by commas, in up to 60 characters each.")
    return players


def _parse_totals(text: str) -> Scores:
    numbers = text.replace(",", " ").replace("−", "-").split()
    if len(numbers) != 4 or not all(re.fullmatch(r"-?[0-9]{1,4}", number) for number in numbers):
        raise Refusal("notation", "Totals are four whole numbers, N E S W.")
    return tuple(map(int, numbers))


def _refuse_heading(number: int, line: str, heading: str | None) -> None:
    if heading:
        cure = f"Start this line with '{heading}:', or with # if it is a title or a comment."
        raise NotationError(number, f"'{line[:40]}' looks like a {heading} line. {cure}")


class _Reader:
    """A title, then the headings, then the game."""

    def __init__(self) -> None:
        self.titles: dict[int, str] = {}  # by line number
        self.headings: set[str] = set()
        self.rules = Rules()
        self.players: tuple[str, ...] = ()
        self.totals = NO_POINTS
        self.game: Recording | None = None

    def read(self, line: str, number: int) -> None:
        match = _LINE.match(line)
        if not self.game and not self.headings:
            if not match or match["trick"]:
                self.titles[number] = line
                if len(self.titles) > MOST_TITLE_LINES:
                    raise NotationError(min(self.titles), FOREIGN)
                return
            for place, title in self.titles.items():
                _refuse_heading(place, title, mistyped_heading(title))
        if not match:
            _refuse_heading(number, line, mistyped_heading(line))
            raise Refusal("notation", f"'{line[:40]}' is not a line of a record. Start a comment with #. {DESCRIBED}")
        if len(line) > LONGEST_LINE:
            raise Refusal("notation", f"A line may have at most {LONGEST_LINE} characters.")
        rest = line[match.end() :].strip()
        if match["word"]:
            self._read_heading(match["word"].title(), rest, number)
        elif not self.game:
            raise Refusal("notation", f"Start the hand with a line such as 'Hand: left'. {DESCRIBED}")
        elif match["trick"]:
            self.game.play_trick(int(match["trick"]), _parse_cards(rest), number)
        else:
            seat = SEAT_LETTERS.index(match["seat"][0].upper())
            (self.game.pass_cards if match["passes"] else self.game.deal)(seat, _parse_cards(rest))

    def finish(self) -> Record:
        if self.game:
            return Record(self.rules, self.game.finish(), self.players, self.totals, tuple(self.game.changes))
        if self.titles and not self.headings:
            raise NotationError(min(self.titles), FOREIGN)
        raise Refusal("notation", "No hand yet. Start one with a line such as 'Hand: left'.")

    def _read_heading(self, word: str, text: str, number: int) -> None:
        if word == "Hand":
            self.game = self.game or self._start_game()
            self.game.start_hand(text.lower())
        elif self.game and word == "Players":
            self.game.change_players(_parse_players(text), number)
        elif self.game:
            raise Refusal("notation", f"The {word} line belongs above the first hand.")
        elif word in self.headings:
            raise Refusal("notation", f"There is already a {word} line.")
        elif word == "Rules":
            self.rules = parse_rules(text)
        elif word == "Players":
            self.players = _parse_players(text)
        else:
            self.totals = _parse_totals(text)
        self.headings.add(word)

    def _start_game(self) -> Recording:
        for place, title in self.titles.items():
            _refuse_heading(place, title, heading_by_another_name(title, self.headings))
        return Recording(self.rules, self.players, self.totals)
