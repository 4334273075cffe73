"""A short reason for a mark, where the position has one. Each is a fact that the seat could see at the time."""

from collections.abc import Iterator, Sequence

from bots.blunders import could_shoot
from hearts.cards import DECK, QUEEN, SEAT_NAMES, SEATS, SUIT_NAMES, Card, Cards, pretty, rank_of
from hearts.scoring import counted_cards
from hearts.tricks import Play, current_trick, winning_play
from hearts.view import SeatView

ABOVE_QUEEN = ("AS", "KS")
# With this many low spades beside it, the queen can seldom be forced out.
SAFE_GUARDS = 4
# A player who alone has taken this many points looks like a shooter.
MOON_THREAT = 6


def reason_for(view: SeatView, cards: Cards, best: Cards) -> str:
    """How `cards` differ from the engine's `best`, in a sentence or two; empty where nothing plain can be said."""
    if view.ask == "pass":
        return next(_of_pass(view, cards, best), "")
    trick = current_trick(view.plays)
    if not trick:
        return next(_of_lead(view, cards[0], best[0]), "")
    of_card = _of_follow if cards[0][1] == trick[0].card[1] else _of_discard
    return next(of_card(view, trick, cards[0], best[0]), "")


def _of_pass(view: SeatView, cards: Cards, best: Cards) -> Iterator[str]:
    kept = [card for card in view.dealt if card not in cards]
    guards = sum(card[1] == "S" and rank_of(card) < rank_of(QUEEN) for card in kept)
    for card in (QUEEN, *ABOVE_QUEEN):
        if card in best and card in kept and guards < SAFE_GUARDS:
            yield f"This keeps the {pretty(card)} with {_count(guards, 'low spade')} to guard it."
    only_passed = [card for card in cards if card not in best]
    if QUEEN in only_passed and guards >= SAFE_GUARDS:
        yield f"With {guards} low spades to guard it, the Q♠ could have stayed."
    for card in only_passed:
        if card == view.rules.bonus_card:
            yield f"This gives away the {pretty(card)}, which is worth −10."
        if card[1] == "S" and rank_of(card) < rank_of(QUEEN):
            yield f"This gives away the {pretty(card)}, a guard against the Q♠."
    for suit, name in SUIT_NAMES.items():
        if any(card[1] == suit for card in kept) and all(card in best for card in view.dealt if card[1] == suit):
            yield f"All the {name} could have gone, to leave a void."


def _of_lead(view: SeatView, card: Card, best: Card) -> Iterator[str]:
    unseen = _unseen(view)
    if card == QUEEN and not _beaters(card, unseen):
        yield "No higher spade is out, so the Q♠ takes its own trick."
    if card in ABOVE_QUEEN and QUEEN in unseen:
        yield f"The Q♠ is still out, and can be dropped under the {pretty(card)}."
    if card == view.rules.bonus_card and (higher := _beaters(card, unseen)):
        yield f"The {pretty(higher[-1])} is still out, and can take the {pretty(card)}."
    if card[1] != best[1] and not any(other[1] == card[1] for other in unseen):
        yield f"Nobody else has {SUIT_NAMES[card[1]]}, so this lead takes whatever is thrown on it."
    if card[1] not in ("S", best[1]) and QUEEN in unseen and not _beaters(card, unseen):
        yield f"Nothing can beat the {pretty(card)}, and the Q♠ is still out."
    if _sure_to_lose(best, unseen) and not _sure_to_lose(card, unseen):
        yield f"The {pretty(best)} was sure to lose the trick: all the {SUIT_NAMES[best[1]]} still out are higher."
    if _beaters(best, unseen) and not _beaters(card, unseen):
        yield f"Nothing can beat the {pretty(card)}. The {pretty(best)} could have lost the lead."
    if card[1] == "S" and best[1] != "S" and QUEEN in view.held and rank_of(card) < rank_of(QUEEN):
        yield "Leading spades uses up the cards that guard the Q♠."
    if best[1] == "S" and card[1] != "S" and QUEEN in unseen and rank_of(best) < rank_of(QUEEN):
        yield f"The {pretty(best)} can't take the Q♠, and helps to drive it out."


def _of_follow(view: SeatView, trick: Sequence[Play], card: Card, best: Card) -> Iterator[str]:
    holder, top = winning_play(trick)
    wins, best_wins = rank_of(card) > rank_of(top), rank_of(best) > rank_of(top)
    last, unseen, bonus = len(trick) == 3, _unseen(view), view.rules.bonus_card
    counted = counted_cards(trick, len(view.plays) // 4 + 1, view.rules)
    points = sum(map(view.rules.points, counted))
    if wins and not best_wins and QUEEN in counted:
        yield f"The {pretty(best)} would have ducked the queen."
    if card == QUEEN and wins and (last or not _beaters(card, unseen)) and _scores(view):
        yield "The Q♠ takes its own trick."
    if best == QUEEN and not best_wins and _scores(view):
        yield f"The Q♠ could have gone under the {pretty(top)}."
    if card in ABOVE_QUEEN and best not in ABOVE_QUEEN and wins and not last and QUEEN in unseen:
        yield f"The Q♠ is still out, and can be dropped under the {pretty(card)}."
    if best_wins and (last or not _beaters(best, unseen)):
        if bonus and _scores(view) and (best == bonus or (bonus in counted and not wins)):
            yield f"The {pretty(best)} would have won the trick, and the −10 with it."
        if not wins and _threat(view) == holder and any(other in view.rules.penalty_cards for other in counted):
            yield f"{SEAT_NAMES[holder]} has every point so far. The {pretty(best)} would have stopped the moon."
    if card == bonus and not wins and _scores(view):
        yield f"This gives away the {pretty(card)}, which is worth −10."
    if wins and not best_wins and points > 0:
        yield f"The {pretty(best)} would have ducked a trick with {_count(points, 'point')} in it."
    if wins and not best_wins and not last and QUEEN in unseen and (void := _void_behind(view, trick)) is not None:
        yield f"{SEAT_NAMES[void]} has no {SUIT_NAMES[card[1]]} and is still to play, with the Q♠ out."
    if wins and not best_wins and last:
        yield f"This takes the lead. The {pretty(best)} would have left it with {SEAT_NAMES[holder]}."
    if rank_of(best) > rank_of(card) and not best_wins:
        yield f"The {pretty(best)} would have lost this trick too, and the lower card could have been kept."
    if rank_of(best) > rank_of(card) and last and not counted and not view.rules.points(best):
        yield f"The trick holds no points, so the {pretty(best)} could have gone for nothing."


def _of_discard(view: SeatView, trick: Sequence[Play], card: Card, best: Card) -> Iterator[str]:
    holder = winning_play(trick).seat
    if best == QUEEN:
        yield "This was a chance to be rid of the Q♠."
    if card == view.rules.bonus_card and _scores(view):
        yield f"This gives away the {pretty(card)}, which is worth −10."
    if _threat(view) == holder and card in view.rules.penalty_cards:
        yield f"{SEAT_NAMES[holder]} has every point so far, and holds this trick too."
    if best in ABOVE_QUEEN and card not in ABOVE_QUEEN and QUEEN in _unseen(view):
        yield f"This was a chance to be rid of the {pretty(best)} while the Q♠ is out."
    if card[1] == best[1] and rank_of(card) < rank_of(best):
        yield f"This keeps the {pretty(best)} and throws the lower card."


def _scores(view: SeatView) -> bool:
    return len(view.plays) >= 4 or view.rules.first_trick != "free"


def _threat(view: SeatView) -> int | None:
    """The other seat that has taken every point so far, and many."""
    shooters, finished = could_shoot(view), view.plays[: len(view.plays) // 4 * 4]
    taken = sum(view.rules.penalty_cards.get(card, 0) for _, card in finished)
    return min(shooters) if len(shooters) == 1 and view.seat not in shooters and taken >= MOON_THREAT else None


def _void_behind(view: SeatView, trick: Sequence[Play]) -> int | None:
    """A seat that has yet to play to this trick, and has failed to follow its suit before."""
    suit, plays = trick[0].card[1], view.plays
    void = {seat for n, (seat, card) in enumerate(plays) if plays[n // 4 * 4].card[1] == suit and card[1] != suit}
    return next((seat for seat in SEATS if seat in void - {view.seat, *(seat for seat, _ in trick)}), None)


def _unseen(view: SeatView) -> list[Card]:
    seen = {*view.held, *(card for _, card in view.plays)}
    return [card for card in DECK if card not in seen]


def _beaters(card: Card, cards: Sequence[Card]) -> list[Card]:
    return [other for other in cards if other[1] == card[1] and rank_of(other) > rank_of(card)]


def _sure_to_lose(card: Card, unseen: Sequence[Card]) -> bool:
    return 0 < len(_beaters(card, unseen)) == sum(other[1] == card[1] for other in unseen)


def _count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"
