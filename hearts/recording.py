"""Building a game from the lines of its record, and holding each against the rules."""

from hearts.cards import SEAT_LETTERS, SEAT_NAMES, SEATS, Cards, pretty
from hearts.hand import Hand
from hearts.levels import BOT_NAMES
from hearts.lineups import NameChange, in_sentence
from hearts.refusal import Refusal
from hearts.rules import PASS_OFFSETS, Direction, Rules
from hearts.scoring import Scores, add_scores, hand_scores, match_winners

MISPLACED_PLAYERS = "A Players line belongs above a hand, or above the trick in which a seat changes hands."


class NotationError(Refusal):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__("notation", f"Line {line}: {reason}")
        self.line = line


class Recording:
    """Each method takes one line. A fault that only a later line brings out is blamed on its own."""

    def __init__(self, rules: Rules, players: tuple[str, ...], totals: Scores) -> None:
        self.rules, self.players, self.totals = rules, players or SEAT_NAMES, totals
        self.hands: list[Hand] = []
        self.changes: list[NameChange] = []
        # A hand whose four seat lines have not all been read.
        self.direction: Direction | None = None
        self.dealt: dict[int, Cards] = {}
        self.trick_line = 0
        self.players_line = 0  # of a change that no hand or trick has followed yet

    def start_hand(self, direction: str) -> None:
        if self.hands or self.direction:
            self._end_hand()
        self._require_match_on()
        if direction not in PASS_OFFSETS:
            raise Refusal("notation", f"A hand passes left, right, across or hold, not '{direction[:20]}'.")
        if direction != "hold" and not self.rules.passing:
            raise Refusal("notation", "With passing=no, every hand is a hold hand.")
        self.direction, self.dealt, self.players_line = direction, {}, 0

    def deal(self, seat: int, cards: Cards) -> None:
        if not self.direction or seat in self.dealt:
            raise Refusal("notation", f"{self._name(seat)}'s cards are already given for this hand.")
        seen = {card for others in self.dealt.values() for card in others}
        for card in cards:
            if card in seen:
                raise Refusal("notation", f"The {pretty(card)} is dealt twice.")
            seen.add(card)
        if len(cards) != 13:
            raise Refusal("notation", f"{self._name(seat)} is dealt {len(cards)} cards, not 13.")
        self.dealt[seat] = cards
        if len(self.dealt) == 4:
            self.hands.append(Hand.deal(self.rules, self.direction, [self.dealt[seat] for seat in SEATS]))
            self.direction = None

    def pass_cards(self, seat: int, cards: Cards) -> None:
        hand = self._hand()
        try:
            hand.check_pass(seat, cards)
        except Refusal as refusal:
            raise Refusal("notation", f"{self._name(seat)} can't pass these cards. {refusal.message.id}") from None
        self.hands[-1] = hand.after_pass(seat, cards)

    def play_trick(self, number: int, cards: Cards, line: int) -> None:
        hand = self._between_tricks()
        if hand.passing:
            raise Refusal("notation", f"{self._name(hand.to_move[0])} has not passed.")
        if hand.over:
            raise Refusal("notation", "A hand has only 13 tricks.")
        if number != (due := len(hand.plays) // 4 + 1):
            raise Refusal("notation", f"Trick {due} comes next, not trick {number}.")
        if not 1 <= len(cards) <= 4:
            raise Refusal("notation", f"A trick has four cards, not {len(cards)}.")
        for card in cards:
            (seat,) = hand.to_move
            try:
                hand = hand.after(seat, [card])
            except Refusal as refusal:
                reason = "It has already been played." if any(card == gone for _, gone in hand.plays) else refusal
                fault = f"{self._name(seat)} can't play the {pretty(card)}. {reason}"
                # A card left out hands each later one to the wrong seat.
                short = f"{_short_trick(number, len(cards))} " if len(cards) < 4 else ""
                raise Refusal("notation", short + fault) from None
        self.hands[-1], self.trick_line, self.players_line = hand, line, 0

    def change_players(self, players: tuple[str, ...], line: int) -> None:
        if self.direction or self.players_line or (hand := self._between_tricks()).passing:
            raise Refusal("notation", MISPLACED_PLAYERS)
        place = (len(self.hands) + 1, 0) if hand.over else (len(self.hands), len(hand.plays) // 4 + 1)
        self.changes.append(NameChange(*place, players))
        self.players, self.players_line = players, line

    def finish(self) -> tuple[Hand, ...]:
        self._hand()
        if self.players_line:
            raise NotationError(self.players_line, MISPLACED_PLAYERS)
        return tuple(self.hands)

    def _end_hand(self) -> None:
        hand = self._between_tricks()
        if not hand.over:
            raise Refusal("notation", "The hand before this one is unfinished. Only the last may stop early.")
        self.totals = add_scores(self.totals, hand_scores(hand.plays, self.rules, self.totals, len(self.hands)))

    def _require_match_on(self) -> None:
        if self.rules.hands is not None:
            if len(self.hands) >= self.rules.hands:
                raise Refusal(
                    "notation",
                    f"The match ended with hand {len(self.hands)}. To go on, raise hands= in the Rules line.",
                )
        elif match_winners(self.totals, len(self.hands), self.rules) and not self._tied_behind_bots():
            raise Refusal(
                "notation",
                f"The match ended before this hand, at {' '.join(map(str, self.totals))}, as the target is "
                f"{self.rules.target}. Give the next match a record of its own, or raise target= in the Rules line.",
            )

    def _tied_behind_bots(self) -> bool:
        """A bot that took over from a quitter can't win a ranked match, so a tie behind it means another hand."""
        best = min((self.totals[seat] for seat in SEATS if self.players[seat] != BOT_NAMES[seat]), default=None)
        leading = [total for total in self.totals if best is not None and total <= best]
        return len(set(leading)) < len(leading)

    def _between_tricks(self) -> Hand:
        hand = self._hand()
        done, loose = divmod(len(hand.plays), 4)
        if loose:
            raise NotationError(self.trick_line, _short_trick(done + 1, loose))
        return hand

    def _hand(self) -> Hand:
        if self.direction:
            seat = next(seat for seat in SEATS if seat not in self.dealt)
            cure = f"Give them on a line that starts with '{SEAT_LETTERS[seat]}:'."
            raise Refusal("notation", f"{self._name(seat)}'s cards are missing. {cure}")
        return self.hands[-1]

    def _name(self, seat: int) -> str:
        return in_sentence(self.players[seat])


def _short_trick(number: int, cards: int) -> str:
    return f"Trick {number} has only {cards} of its four cards."
