"""Where allauth defers to us."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts.identity import guest_of, player_of
from accounts.models import User
from accounts.names import checked_name, require_free, require_may_rename
from accounts.standing import announce_change
from hearts.refusal import Refusal

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        try:
            name, guest = checked_name(username), guest_of(self.request)
            if guest and guest.name != name:
                require_may_rename(guest)
            require_free(name, guest, account=True)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user.former_guest = guest_of(request)
        try:
            with transaction.atomic():
                super().save_user(request, user, form, commit)
        except IntegrityError:
            raise Refusal("name", "That name was taken a moment ago. If that was you, sign in.") from None
        return user

    def logout(self, request: HttpRequest) -> None:
        player = player_of(request)
        super().logout(request)
        # Only now that the session is gone will its open sockets find that they must close.
        if player:
            announce_change(player.id)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up or a change of password."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("An email could not be sent")
            messages.error(self.request, "The email could not be sent. Please try again later.")
