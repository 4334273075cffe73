"""A short reason for a mark, where the position has one. Their sentences are in words/review.py."""

from collections.abc import Iterator, Sequence

from bots.blunders import could_shoot
from hearts.cards import QUEEN, SUITS, Card, Cards, rank_of
from hearts.messages import Message
from hearts.scoring import counted_cards
from hearts.tricks import Play, winning_play
from hearts.view import SeatView

ABOVE_QUEEN = ("AS", "KS")
# With this many low spades beside it, the queen can seldom be forced out.
SAFE_GUARDS = 4
# A player who alone has taken this many points looks like a shooter.
MOON_THREAT = 6
RIGHT_FOR_MATCH = Message("right_for_match")

# A reason that names a suit has a sentence for each, since other words may have to agree with that name.
_VOID_MISSED = {"C": "keeps_clubs", "D": "keeps_diamonds", "H": "keeps_hearts", "S": "keeps_spades"}
_LEADS_DEAD_SUIT = {"C": "last_clubs", "D": "last_diamonds", "H": "last_hearts", "S": "last_spades"}
_SURE_LOSER = {"C": "lowest_of_clubs", "D": "lowest_of_diamonds", "H": "lowest_of_hearts", "S": "lowest_of_spades"}
_VOID_BEHIND = {"C": "void_in_clubs", "D": "void_in_diamonds", "H": "void_in_hearts", "S": "void_in_spades"}


def reason_for(view: SeatView, cards: Cards, best: Cards) -> Message | None:
    """How `cards` differ from the engine's `best`, or None where nothing plain can be said.

    It is always a fact that the seat could see at the time. It names nobody: a parameter `who` is a seat's number.
    """
    if view.ask == "pass":
        return next(_of_pass(view, cards, best), None)
    trick = view.trick
    if not trick:
        return next(_of_lead(view, cards[0], best[0]), None)
    of_card = _of_follow if cards[0][1] == trick[0].card[1] else _of_discard
    return next(of_card(view, trick, cards[0], best[0]), None)


def _of_pass(view: SeatView, cards: Cards, best: Cards) -> Iterator[Message]:
    kept = [card for card in view.dealt if card not in cards]
    guards = sum(card[1] == "S" and rank_of(card) < rank_of(QUEEN) for card in kept)
    for card in (QUEEN, *ABOVE_QUEEN):
        if card in best and card in kept and guards < SAFE_GUARDS:
            if guards:
                yield Message("kept_with_few_guards", {"card": card, "count": guards})
            else:
                yield Message("kept_bare", {"card": card})
    only_passed = [card for card in cards if card not in best]
    if QUEEN in only_passed and guards >= SAFE_GUARDS:
        yield Message("queen_was_guarded", {"count": guards})
    for card in only_passed:
        if card == view.rules.bonus_card:
            yield Message("gives_bonus", {"card": card})
        if card[1] == "S" and rank_of(card) < rank_of(QUEEN):
            yield Message("gives_guard", {"card": card})
    for suit in SUITS:
        if any(card[1] == suit for card in kept) and all(card in best for card in view.dealt if card[1] == suit):
            yield Message(_VOID_MISSED[suit])


def _of_lead(view: SeatView, card: Card, best: Card) -> Iterator[Message]:
    unseen = view.unseen
    if card == QUEEN and not _beaters(card, unseen):
        yield Message("leads_top_queen")
    if card in ABOVE_QUEEN and QUEEN in unseen:
        yield Message("invites_queen", {"card": card})
    if card == view.rules.bonus_card and (higher := _beaters(card, unseen)):
        yield Message("bonus_can_be_taken", {"higher": higher[-1], "card": card})
    if card[1] != best[1] and not any(other[1] == card[1] for other in unseen):
        yield Message(_LEADS_DEAD_SUIT[card[1]])
    if card[1] not in ("S", best[1]) and QUEEN in unseen and not _beaters(card, unseen):
        yield Message("sure_winner_with_queen_out", {"card": card})
    if _sure_to_lose(best, unseen) and not _sure_to_lose(card, unseen):
        yield Message(_SURE_LOSER[best[1]], {"best": best})
    if _beaters(best, unseen) and not _beaters(card, unseen):
        yield Message("keeps_lead", {"card": card, "best": best})
    if card[1] == "S" and best[1] != "S" and QUEEN in view.held and rank_of(card) < rank_of(QUEEN):
        yield Message("leads_guard")
    if best[1] == "S" and card[1] != "S" and QUEEN in unseen and rank_of(best) < rank_of(QUEEN):
        yield Message("flush_missed", {"best": best})


def _of_follow(view: SeatView, trick: Sequence[Play], card: Card, best: Card) -> Iterator[Message]:
    holder, top = winning_play(trick)
    wins, best_wins = rank_of(card) > rank_of(top), rank_of(best) > rank_of(top)
    last, unseen, bonus = view.last_to_play, view.unseen, view.rules.bonus_card
    counted = counted_cards(trick, view.trick_number, view.rules)
    points = sum(map(view.rules.points, counted))
    if wins and not best_wins and QUEEN in counted:
        yield Message("takes_queen", {"best": best})
    if card == QUEEN and wins and (last or not _beaters(card, unseen)) and _trick_counts(view):
        yield Message("takes_own_queen")
    if best == QUEEN and not best_wins and _trick_counts(view):
        yield Message("queen_could_go_under", {"top": top})
    if card in ABOVE_QUEEN and best not in ABOVE_QUEEN and wins and not last and QUEEN in unseen:
        yield Message("invites_queen", {"card": card})
    if best_wins and (last or not _beaters(best, unseen)):
        if bonus and _trick_counts(view) and (best == bonus or (bonus in counted and not wins)):
            yield Message("bonus_missed", {"best": best})
        if not wins and _threat(view) == holder and any(other in view.rules.penalty_cards for other in counted):
            yield Message("moon_not_stopped", {"who": holder, "best": best})
    if card == bonus and not wins and _trick_counts(view):
        yield Message("gives_bonus", {"card": card})
    if wins and not best_wins and points > 0:
        yield Message("takes_points", {"best": best, "count": points})
    if wins and not best_wins and not last and QUEEN in unseen and (void := _void_behind(view, trick)) is not None:
        yield Message(_VOID_BEHIND[card[1]], {"who": void})
    if wins and not best_wins and last:
        yield Message("takes_lead", {"best": best, "who": holder})
    if rank_of(best) > rank_of(card) and not best_wins:
        yield Message("ducks_too_low", {"best": best})
    if rank_of(best) > rank_of(card) and last and not counted and not view.rules.points(best):
        yield Message("free_trick_missed", {"best": best})


def _of_discard(view: SeatView, trick: Sequence[Play], card: Card, best: Card) -> Iterator[Message]:
    holder = winning_play(trick).seat
    if best == QUEEN:
        yield Message("keeps_queen")
    if card == view.rules.bonus_card and _trick_counts(view):
        yield Message("gives_bonus", {"card": card})
    if _threat(view) == holder and card in view.rules.penalty_cards:
        yield Message("feeds_moon", {"who": holder})
    if best in ABOVE_QUEEN and card not in ABOVE_QUEEN and QUEEN in view.unseen:
        yield Message("keeps_high_spade", {"best": best})
    if card[1] == best[1] and rank_of(card) < rank_of(best):
        yield Message("throws_lower", {"best": best})


def _trick_counts(view: SeatView) -> bool:
    return view.trick_number > 1 or view.rules.first_trick != "free"


def _threat(view: SeatView) -> int | None:
    """The other seat that has taken every point so far, and many."""
    shooters, finished = could_shoot(view), view.plays[: len(view.plays) - len(view.trick)]
    taken = sum(view.rules.penalty_cards.get(card, 0) for _, card in finished)
    return min(shooters) if len(shooters) == 1 and view.seat not in shooters and taken >= MOON_THREAT else None


def _void_behind(view: SeatView, trick: Sequence[Play]) -> int | None:
    """A seat that has yet to play to this trick, and has failed to follow its suit before."""
    suit = trick[0].card[1]
    led_before = (earlier.plays for earlier in view.tricks if earlier.plays[0].card[1] == suit)
    void = {seat for plays in led_before for seat, card in plays if card[1] != suit}
    return min(void - {view.seat, *(seat for seat, _ in trick)}, default=None)


def _beaters(card: Card, cards: Sequence[Card]) -> list[Card]:
    return [other for other in cards if other[1] == card[1] and rank_of(other) > rank_of(card)]


def _sure_to_lose(card: Card, unseen: Sequence[Card]) -> bool:
    return 0 < len(_beaters(card, unseen)) == sum(other[1] == card[1] for other in unseen)
