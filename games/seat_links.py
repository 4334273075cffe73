"""A private link that lends a guest's seat to another browser: that seat, in that match, and nothing else."""

from django.core import signing
from django.http import HttpRequest

from accounts.identity import guests, player_of
from accounts.models import Player
from accounts.standing import require_not_barred
from games import log
from hearts.refusal import Refusal
from hearts.table.state import State

_SALT = "seat-link"
_LOANS = "seats"  # in the session: the lending guest's id, by table
MOST_LOANS = 20


def token_for(table: str, player: Player | None) -> str:
    if player is None or not player.is_guest or log.load(table).seat_of(player.id) is None:
        raise Refusal("forbidden", "Only a seated guest needs this link, and only their first browser can make it.")
    return signing.dumps([table, player.id], salt=_SALT)


def redeem(request: HttpRequest, table: str, token: str) -> None:
    """Let this browser play the link's seat. Everywhere else it stays who it was."""
    try:
        signed_table, guest = signing.loads(token, salt=_SALT)
    except signing.BadSignature:
        raise Refusal("forbidden", "This link is incomplete. Copy all of it, and try again.") from None
    state = log.load(table)
    if signed_table != table or not holds_seat(guest, state) or not guests().filter(id=guest).exists():
        raise Refusal("forbidden", "This link no longer leads to a seat.")
    require_not_barred(guest)
    own, lender = player_of(request), lender_at(request, table)
    earlier = lender.id if lender else None
    if own and own.id in state.barred:
        raise Refusal("barred", "You can't sit at this table.")
    if guest in (own and own.id, earlier):
        return
    # Whoever could go back and forth between two seats would see both hands.
    if (own and state.takes_part(own.id)) or holds_seat(earlier, state):
        raise Refusal("forbidden", "This browser already has a seat at that table.")
    kept = list(request.session.get(_LOANS, {}).items())[1 - MOST_LOANS :]
    request.session[_LOANS] = dict(kept) | {table: guest}


def lender_at(request: HttpRequest, table: str) -> Player | None:
    """The guest whose link to this table the browser has opened, until they sign up, sign in or delete themselves."""
    guest: int | None = request.session.get(_LOANS, {}).get(table)
    return guests().filter(id=guest).first() if guest else None


def borrowed_tables(request: HttpRequest) -> list[str]:
    """The unfinished matches in which this browser has a seat on loan."""
    lenders = {table: lender_at(request, table) for table in request.session.get(_LOANS, {})}
    return [table for table, lender in lenders.items() if lender and holds_seat(lender.id, log.load(table))]


def holds_seat(player: int | None, state: State) -> bool:
    return not state.over and state.seat_of(player) is not None
