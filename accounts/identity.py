"""Who is asking: the player of a signed-in account, or the guest kept in the session."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Player
from accounts.names import give_friendly_name
from web.limits import Limit, client_of

GUEST_KEY = "guest"
NEW_GUESTS = Limit("guests", "300/hour", "Too many new players have come from your network. Try again in an hour.")


def player_of(request: HttpRequest) -> Player | None:
    """None until the visitor first needs to be someone."""
    if request.user.is_authenticated:
        return request.user.player
    return guest_of(request)


def guest_of(request: HttpRequest) -> Player | None:
    guest = request.session.get(GUEST_KEY)
    return Player.objects.filter(id=guest, user=None, merged_into=None, deleted=False).first() if guest else None


def ensure_player(request: HttpRequest) -> Player:
    player = player_of(request)
    if player is None:
        NEW_GUESTS.count(client_of(request))
        player = give_friendly_name(Player())
        request.session[GUEST_KEY] = player.id
    return player


def players_by_id(ids: Iterable[int]) -> dict[int, Player]:
    """The players whom ids in the log stand for today: a merged guest's id gives their account's player."""
    found = Player.objects.filter(id__in=set(ids)).select_related("merged_into")
    return {player.id: player.merged_into or player for player in found}


def template_context(request: HttpRequest) -> dict[str, object]:
    # A request that is refused early, as for an unknown host, has no user yet.
    return {"me": SimpleLazyObject(lambda: player_of(request)) if hasattr(request, "user") else None}
