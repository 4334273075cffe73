"""What a moderator's search means: part of a name, a player's id, or a table's id, alone or in a pasted link."""

import re

from django.db.models import Q

from accounts.lookalikes import spelling
from games.log import TABLE_ID
from moderation.models import Sanction


def player_matches(term: str, through: str = "") -> Q:
    """Case, accents and separators don't count, and a name that was reset still finds its player.

    From another model: `through="player__"`.
    """
    letters = spelling(term)
    found = Q(**{f"{through}id__in": []})
    if letters:
        reset = Sanction.objects.filter(old_spelling__contains=letters).values("player")
        found = Q(**{f"{through}spelling__contains": letters}) | Q(**{f"{through}id__in": reset})
    if number := re.fullmatch(r"(?:#|.*/players/)?([0-9]{1,15})/?", term):
        named = Q(**{f"{through}id": int(number[1])})
        return found | named if term.isdigit() else named
    return found


def table_ids_in(term: str) -> list[str]:
    return [word for word in re.split(r"[^0-9A-Za-z]+", term) if TABLE_ID.fullmatch(word)]
