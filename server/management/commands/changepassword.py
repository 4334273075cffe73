from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import Player
from accounts.standing import announce_change
from moderation.models import AuditEntry


class Command(changepassword.Command):
    """Django's own, with an entry in the audit log."""

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        player = Player.objects.get(user__username=options["username"] or getuser())
        AuditEntry.objects.create(action=AuditEntry.Action.SIGN_IN, subject=player, note="A new password was set.")
        announce_change(player.id)
        return str(done)
