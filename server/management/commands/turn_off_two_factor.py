from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.urls import reverse

from accounts import mail
from accounts.forms import account_named
from moderation.models import AuditEntry
from moderation.notifications import tell
from words.marking import phrase


class Command(BaseCommand):
    help = "Turn off two-factor for someone who has lost their authenticator app and their recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the name that the account signs in with")

    def handle(self, *, name: str, **options: Any) -> None:
        user = account_named(name)
        if user is None:
            raise CommandError(f"No account is named {name}.")
        with transaction.atomic():
            removed, _ = Authenticator.objects.filter(user=user).delete()
            if not removed:
                raise CommandError(f"{user.username} does not have two-factor on.")
            AuditEntry.objects.create(
                action=AuditEntry.Action.SIGN_IN, subject=user.player, note="Two-factor was turned off."
            )
            news = phrase("Whoever runs this server has turned off your two-factor.")
            tell(user.player.id, news, link=reverse("mfa_index"))
            mail.queue_unasked("mfa/email/turned_off_by_operator", user)
        self.stdout.write(f"Two-factor is off for {user.username}, who can sign in with their password.")
