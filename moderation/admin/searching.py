"""What a moderator's search means: part of a name, a player's id, or a table's id, alone or in a pasted link."""

import re

from django.db.models import Q, QuerySet

from accounts.lookalikes import spelling
from accounts.models import Player
from games.log import TABLE_ID


def players_matching(term: str) -> QuerySet[Player]:
    """Case, accents and separators don't count."""
    letters = spelling(term)
    found = Q(spelling__contains=letters) if letters else Q(pk__in=[])
    if number := re.fullmatch(r"(?:#|.*/players/)?([0-9]{1,15})/?", term):
        found |= Q(id=int(number[1]))
    return Player.objects.filter(found, merged_into=None)


def table_ids_in(term: str) -> list[str]:
    return [word for word in re.split(r"[^0-9A-Za-z]+", term) if TABLE_ID.fullmatch(word)]
