"""A private link that lets a guest carry on in another browser. It works until its match ends."""

from django.core import signing
from django.http import HttpRequest

from accounts.identity import GUEST_KEY, player_of
from accounts.merging import merge
from accounts.models import Player
from accounts.standing import bars_on
from games import log
from hearts.refusal import Refusal

_SALT = "seat-link"


def token_for(table: str, player: Player | None) -> str:
    if player is None or not player.is_guest or log.load(table).seat_of(player.id) is None:
        raise Refusal("forbidden", "Only a seated guest needs this link. With an account, just sign in.")
    return signing.dumps([table, player.id], salt=_SALT)


def redeem(request: HttpRequest, table: str, token: str) -> None:
    """Make this browser that guest. If it is another guest who has played, they take over the games instead."""
    try:
        signed_table, guest_id = signing.loads(token, salt=_SALT)
    except signing.BadSignature:
        raise Refusal("forbidden", "This link is incomplete. Copy all of it, and try again.") from None
    state = log.load(table)
    guest = Player.objects.filter(id=guest_id, user=None, merged_into=None).first()
    if signed_table != table or guest is None or state.over or state.seat_of(guest.id) is None:
        raise Refusal("forbidden", "This link no longer leads to a seat.")
    current = player_of(request)
    if current == guest:
        return
    # A guest's sanctions, reports and daily try go with them, and a stranger's link must not plant those on anyone.
    if current and not current.is_guest:
        raise Refusal("forbidden", "This link is for a guest. Open it in a private window, or sign out first.")
    # Never the other way round: a link from an opponent must not hand them this browser's seats.
    if current and (current.sittings.exists() or current.bars.exists()):
        if bars_on(guest.id):
            raise Refusal("forbidden", "This link's guest is under a sanction. Open it in a private window.")
        merge(guest, current)
    else:
        request.session.cycle_key()
        request.session[GUEST_KEY] = guest.id
