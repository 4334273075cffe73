"""Who is asking, on a page or a socket: the player of a signed-in account, or the guest kept in the session."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Generic, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language_from_request

from accounts.models import Player
from accounts.names import give_friendly_name
from web.limits import Limit, client_of
from web.zones import zone_of

GUEST_KEY = "guest"
NEW_GUESTS = Limit("guests", "300/hour", "Too many new players have come from your network. Try again in an hour.")


Who = TypeVar("Who", bound=Player | None)
Who_co = TypeVar("Who_co", bound=Player | None, covariant=True)


@dataclass(frozen=True, slots=True)
class Identity(Generic[Who_co]):
    """An action that needs a player takes an `Identity[Player]`."""

    player: Who_co
    client: str = ""  # the network that they ask from, which limits count by
    language: str = settings.LANGUAGE_CODE
    zone: tzinfo = UTC


def identity_of(request: HttpRequest, player: Who) -> Identity[Who]:
    """The player, as they appear in this request or socket."""
    return Identity(player, client_of(request), get_language_from_request(request), zone_of(request.COOKIES))


def ensure_identity(request: HttpRequest) -> Identity[Player]:
    """Whoever is nobody yet becomes a guest."""
    return identity_of(request, ensure_player(request))


def guests() -> QuerySet[Player]:
    return Player.objects.filter(user=None, merged_into=None, deleted=False)


def player_of(request: HttpRequest) -> Player | None:
    """None until the visitor first needs to be someone."""
    if request.user.is_authenticated:
        return request.user.player
    return guest_of(request)


def players_of(requests: Sequence[HttpRequest]) -> list[Player | None]:
    """`player_of` each request, in two queries at most."""
    accounts = {one.user_id: one for one in Player.objects.filter(user__in=[request.user.pk for request in requests])}
    others = guests().in_bulk([request.session.get(GUEST_KEY) for request in requests if not request.user.pk])
    return [
        accounts.get(request.user.pk) if request.user.pk else others.get(request.session.get(GUEST_KEY))
        for request in requests
    ]


def guest_of(request: HttpRequest) -> Player | None:
    guest = request.session.get(GUEST_KEY)
    return guests().filter(id=guest).first() if guest else None


def ensure_player(request: HttpRequest) -> Player:
    player = player_of(request)
    if player is None:
        NEW_GUESTS.count(client_of(request))
        player = give_friendly_name(Player())
        request.session[GUEST_KEY] = player.id
    return player


def former_guests_of_each(player_ids: Sequence[int]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {player: [] for player in player_ids}
    for player, guest in Player.objects.filter(merged_into__in=player_ids).values_list("merged_into", "id"):
        found[player].append(guest)
    return found


def players_by_id(ids: Iterable[int]) -> dict[int, Player]:
    """The players whom ids in the log stand for today: a merged guest's id gives their account's player."""
    found = Player.objects.filter(id__in=set(ids)).select_related("merged_into")
    return {player.id: player.merged_into or player for player in found}


def template_context(request: HttpRequest) -> dict[str, object]:
    # A request that is refused early, as for an unknown host, has no user yet.
    return {"me": SimpleLazyObject(lambda: player_of(request)) if hasattr(request, "user") else None}
