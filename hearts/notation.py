"""The written record of a game, in a form that a person can type. docs/notation.md describes it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import msgspec

from hearts.cards import INDEX, SEAT_LETTERS, SEAT_NAMES, SEATS, Card, Cards, pretty
from hearts.hand import Hand
from hearts.refusal import Refusal
from hearts.rules import PASS_OFFSETS, Direction, Rules, format_rules, parse_rules
from hearts.scoring import NO_POINTS, Scores, add_scores, hand_scores

MAX_BYTES = 1_000_000
TOO_LARGE = "The record is over 1 MB."

_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
# Marks that copying leaves behind are dropped. Control characters must reach no terminal, page or database.
_UNSEEN: dict[int, str | None] = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if not chr(code).isspace()}
_UNSEEN |= dict.fromkeys([0xFEFF, 0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A)])
_SEAT = r"(?P<seat>n(?:orth)?|e(?:ast)?|s(?:outh)?|w(?:est)?)"
_LINE = re.compile(
    rf"(?:(?P<word>rules|players|totals|hand)(?: \d+)? ?:|{_SEAT}(?P<passes> passes)? ?:|(?P<trick>\d{{1,4}}) ?[.):])",
    re.IGNORECASE | re.ASCII,
)
# Taken for a title, a mistyped heading would change the scores in silence.
_MISTYPED = re.compile(
    r"\W*(?:(rules?)(?:\W*[:：=]|.*=|\W+(?:standard|omnibus|black|queen)\S*(?: \w+)?\W*$)|(totals?)\W+\d+\W+\d)",
    re.IGNORECASE,
)


class Record(msgspec.Struct, frozen=True):
    rules: Rules
    hands: tuple[Hand, ...]
    players: tuple[str, ...] = ()
    totals: Scores = NO_POINTS  # before the first hand

    def scores(self) -> Iterator[Scores]:
        """Each hand's scores; for an unfinished last hand, the points taken so far."""
        totals = self.totals
        for number, hand in enumerate(self.hands, 1):
            scores = hand_scores(hand.plays, self.rules, totals, number)
            totals = add_scores(totals, scores)
            yield scores


class NotationError(Refusal):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__("notation", f"Line {line}: {reason}")
        self.line = line


def decode_text(data: bytes) -> str:
    """A file's bytes, which are UTF-8."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", TOO_LARGE)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise NotationError(line, "This is not UTF-8 text. Save it as UTF-8.") from None


def parse_record(text: str, most_hands: int | None = None) -> Record:
    """Read a record and hold every card against the rules; raises `NotationError` at the first wrong line."""
    if len(text) > MAX_BYTES:
        raise Refusal("too_large", TOO_LARGE)
    reader, last = _Reader(), 1
    try:
        for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            if line := " ".join(raw.partition("#")[0].translate(_UNSEEN).split()):
                last = number
                reader.read(line)
                if most_hands is not None and len(reader.hands) > most_hands:
                    raise Refusal("notation", f"A record may have at most {most_hands} hands here.")
        return reader.finish()
    except Refusal as refusal:
        raise NotationError(last, refusal.message) from None


def parse_card(word: str) -> Card:
    plain = unicodedata.normalize("NFKC", word).translate(_SUIT_LETTERS).upper().replace("10", "T")
    for card in (plain, plain[::-1]):
        if card in INDEX:
            return card
    raise Refusal("notation", f"'{word[:20]}' is not a card. Write the rank and the suit, such as QS or 10♦.")


def format_record(record: Record) -> str:
    lines = [f"Rules: {format_rules(record.rules)}"]
    if record.players:
        names = (" ".join(re.sub("[,#]", " ", name).translate(_UNSEEN).split()) for name in record.players)
        lines.append("Players: " + ", ".join(name or SEAT_NAMES[seat] for seat, name in enumerate(names)))
    if record.totals != NO_POINTS:
        lines.append("Totals: " + " ".join(map(str, record.totals)))
    for hand in record.hands:
        played = [card for _, card in hand.plays]
        lines += ["", f"Hand: {hand.direction}"]
        lines += [f"{SEAT_LETTERS[seat]}: {' '.join(hand.dealt[seat])}" for seat in SEATS]
        lines += [f"{SEAT_LETTERS[seat]} passes: {' '.join(hand.passed[seat])}" for seat in SEATS if hand.passed[seat]]
        lines += [f"{start // 4 + 1}. {' '.join(played[start : start + 4])}" for start in range(0, len(played), 4)]
    return "\n".join(lines) + "\n"


def _parse_cards(text: str) -> Cards:
    return tuple(parse_card(word) for word in re.sub("[,;]", " ", text).split())


class _Reader:
    def __init__(self) -> None:
        self.heading: set[str] = set()
        self.rules = Rules()
        self.players: tuple[str, ...] = ()
        self.totals = NO_POINTS
        self.hands: list[Hand] = []
        # A hand whose four seat lines have not all been read.
        self.direction: Direction | None = None
        self.dealt: dict[int, Cards] = {}

    def read(self, line: str) -> None:
        started = bool(self.hands or self.direction)
        match = _LINE.match(line)
        if not match or (match["trick"] and not started and not self.heading):
            if started or self.heading:
                raise Refusal("notation", f"'{line[:40]}' is not a line of a record. Start a comment with #.")
            if mistyped := _MISTYPED.match(line[:200]):
                raise Refusal("notation", f"Start this line with '{'Rules' if mistyped[1] else 'Totals'}:'.")
            return  # a title
        rest = line[match.end() :].strip()
        if match["trick"]:
            self._read_trick(int(match["trick"]), _parse_cards(rest))
        elif match["seat"]:
            seat = SEAT_LETTERS.index(match["seat"][0].upper())
            (self._read_pass if match["passes"] else self._read_dealt)(seat, _parse_cards(rest))
        elif match["word"].lower() == "hand":
            self._start_hand(rest.lower())
        elif started:
            raise Refusal("notation", f"The {match['word'].title()} line belongs above the first hand.")
        else:
            self._read_heading(match["word"].title(), rest)

    def finish(self) -> Record:
        self._hand()
        return Record(self.rules, tuple(self.hands), self.players, self.totals)

    def _read_heading(self, word: str, text: str) -> None:
        if word in self.heading:
            raise Refusal("notation", f"There is already a {word} line.")
        self.heading.add(word)
        if word == "Rules":
            self.rules = parse_rules(text)
        elif word == "Players":
            self.players = tuple(name.strip() for name in text.split(",")) if "," in text else tuple(text.split())
            if len(self.players) != 4 or not all(0 < len(name) <= 60 for name in self.players):
                raise Refusal("notation", "Name four players, parted by commas, in up to 60 characters each.")
        else:
            numbers = text.replace(",", " ").replace("−", "-").split()
            if len(numbers) != 4 or not all(re.fullmatch(r"-?[0-9]{1,4}", number) for number in numbers):
                raise Refusal("notation", "Totals are four whole numbers, N E S W.")
            self.totals = tuple(map(int, numbers))

    def _start_hand(self, direction: str) -> None:
        if (self.hands or self.direction) and not self._hand().over:
            raise Refusal("notation", "The hand before this one is unfinished. Only the last may stop early.")
        if direction not in PASS_OFFSETS:
            raise Refusal("notation", f"A hand passes left, right, across or hold, not '{direction[:20]}'.")
        if direction != "hold" and not self.rules.passing:
            raise Refusal("notation", "With passing=no, every hand is a hold hand.")
        self.direction, self.dealt = direction, {}

    def _read_dealt(self, seat: int, cards: Cards) -> None:
        if not self.direction and not self.hands:
            raise Refusal("notation", "Start the hand with a line such as 'Hand: left'.")
        if not self.direction or seat in self.dealt:
            raise Refusal("notation", f"{SEAT_NAMES[seat]}'s cards are already given for this hand.")
        seen = {card for others in self.dealt.values() for card in others}
        for card in cards:
            if card in seen:
                raise Refusal("notation", f"The {pretty(card)} is dealt twice.")
            seen.add(card)
        if len(cards) != 13:
            raise Refusal("notation", f"{SEAT_NAMES[seat]} is dealt {len(cards)} cards, not 13.")
        self.dealt[seat] = cards
        if len(self.dealt) == 4:
            self.hands.append(Hand.deal(self.rules, self.direction, [self.dealt[seat] for seat in SEATS]))
            self.direction = None

    def _read_pass(self, seat: int, cards: Cards) -> None:
        hand = self._hand()
        try:
            hand.check_pass(seat, cards)
        except Refusal as refusal:
            raise Refusal("notation", f"{SEAT_NAMES[seat]} can't pass these cards. {refusal}") from None
        self.hands[-1] = hand.after_pass(seat, cards)

    def _read_trick(self, number: int, cards: Sequence[Card]) -> None:
        hand = self._hand()
        done, loose = divmod(len(hand.plays), 4)
        if hand.passing:
            raise Refusal("notation", f"{SEAT_NAMES[hand.to_move[0]]} has not passed.")
        if hand.over:
            raise Refusal("notation", "A hand has only 13 tricks.")
        if loose:
            raise Refusal("notation", f"Trick {done + 1} has only {loose} of its four cards.")
        if number != done + 1:
            raise Refusal("notation", f"Trick {done + 1} comes next, not trick {number}.")
        if not 1 <= len(cards) <= 4:
            raise Refusal("notation", f"A trick has four cards, not {len(cards)}.")
        for card in cards:
            (seat,) = hand.to_move
            try:
                hand = hand.after(seat, [card])
            except Refusal as refusal:
                reason = "It has already been played." if any(card == gone for _, gone in hand.plays) else refusal
                raise Refusal("notation", f"{SEAT_NAMES[seat]} can't play the {pretty(card)}. {reason}") from None
        self.hands[-1] = hand

    def _hand(self) -> Hand:
        if self.direction:
            missing = next(seat for seat in SEATS if seat not in self.dealt)
            raise Refusal("notation", f"{SEAT_NAMES[missing]}'s cards are missing.")
        if not self.hands:
            raise Refusal("notation", "No hand yet. Start one with a line such as 'Hand: left'.")
        return self.hands[-1]
