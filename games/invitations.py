"""Short codes that lead to a table while it is forming."""

import re
import secrets

from django.db import IntegrityError

from games.models import Invitation, Table
from hearts.refusal import Refusal
from web.limits import Limit

# No letter that could be taken for another or for a digit, and no vowel to spell a word with.
_ALPHABET = "BCDFGHJKMNPQRTVWXZ34679"
CODE_LENGTH = 6
GUESSES = Limit("codes", "100/10 minutes", "Too many codes have been tried from your network. Wait a few minutes.")


def code_for(table: str) -> str | None:
    """None once the match has started."""
    if not Table.objects.filter(id=table, status="forming").exists():
        return None
    while True:
        code = "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))
        try:
            return Invitation.objects.get_or_create(table_id=table, defaults={"code": code})[0].code
        except IntegrityError:
            Invitation.objects.filter(code=code).exclude(table__status="forming").delete()


def table_for(typed: str, client: str) -> str:
    """The table of a code in any letter case, with any spaces or dashes. `client` is who the guess counts against."""
    GUESSES.count(client)
    code = re.sub(r"[^0-9A-Z]", "", typed.upper())
    invitation = Invitation.objects.filter(code=code, table__status="forming").first()
    if invitation is None:
        raise Refusal("no_table", "No table is waiting with that code. Once a match has started, ask for its link.")
    return invitation.table_id
