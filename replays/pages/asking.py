"""Reading who asks, and for what position."""

from django.http import HttpRequest, QueryDict

from accounts.identity import player_of


def viewer_of(request: HttpRequest) -> int | None:
    player = player_of(request)
    return player.id if player else None


def number_in(fields: QueryDict, name: str) -> int | None:
    """None unless the field is a small whole number."""
    text = fields.get(name, "").strip()
    return int(text) if text.isdecimal() and len(text) < 7 else None
