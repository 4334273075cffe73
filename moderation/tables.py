"""What moderators do to tables. Each act is a command on the write path, and commits with its audit entry."""

from django.db import transaction

from accounts.models import Player
from games import chat
from games.writing import submit
from hearts.table import commands as c
from moderation.letters import tell
from moderation.models import AuditEntry
from moderation.staff import conflict_with_player, conflict_with_table, require_no

SHARED_KINDS = ("ranked", "public", "private")
# A practice table or an import has nothing to moderate, and may be a copy of a deal that is still secret.
MODERATED_KINDS = (*SHARED_KINDS, "daily", "solo")

COMMANDS: dict[str, c.ModeratorCommand] = {
    AuditEntry.Action.PAUSE: c.Pause(),
    AuditEntry.Action.RESUME: c.Resume(),
    AuditEntry.Action.CLOSE: c.Close(),
    AuditEntry.Action.VOID: c.Void(),
}


@transaction.atomic
def command(by: Player, table: str, action: str, reason: str = "") -> None:
    _answer_for(by, table, action, reason)
    submit(table, COMMANDS[action])


@transaction.atomic
def send_notice(by: Player, table: str, text: str) -> None:
    _answer_for(by, table, AuditEntry.Action.NOTICE, text)
    chat.send_notice(table, text)


@transaction.atomic
def remove(by: Player, table: str, player: Player, reason: str) -> None:
    require_no(conflict_with_player(by, player))
    _answer_for(by, table, AuditEntry.Action.REMOVE, reason, player)
    submit(table, c.Remove(player.id))
    tell(player.id, f"A moderator removed you from a table. {reason}")


def _answer_for(by: Player, table: str, action: str, note: str, subject: Player | None = None) -> None:
    require_no(conflict_with_table(by, table))
    AuditEntry.objects.create(actor=by, action=action, table_id=table, subject=subject, note=note)
