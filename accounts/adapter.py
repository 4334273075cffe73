"""Where allauth defers to us."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts import mail
from accounts.identity import guest_of, player_of
from accounts.models import User
from accounts.names import checked_name, require_free, require_may_rename
from accounts.standing import announce_change
from hearts.refusal import Refusal
from web.limits import Limit
from web.words import say
from words.marking import phrase

ACCOUNT_LINKS = Limit(
    "account-links",
    "5/hour",
    "No link was sent, as too many have been asked for. Look for an earlier one, or try again in an hour.",
)
MAILBOX_LINKS = Limit(
    "mailbox-links",
    "20/hour",
    "No link was sent, as too many have been asked for. Look for an earlier one, or try again in an hour.",
)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        try:
            name, guest = checked_name(username), guest_of(self.request)
            if guest and guest.name != name:
                require_may_rename(guest)
            require_free(name, guest, account=True)
        except Refusal as refusal:
            raise ValidationError(say(refusal.message)) from None
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        if guest := guest_of(request):
            user.player = guest  # `give_player` stores this once the user has an id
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

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # not a URL at all
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        context = {"email": email, "current_site": get_current_site(self.request)} | context
        mail.queue(template_prefix, email, context.get("user"), context)

    def send_notification_mail(
        self, template_prefix: str, user: User, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        super().send_notification_mail(template_prefix, user, {"user": user} | (context or {}), email)

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """It always says what became of the request. allauth's own limit is silent, and its message says "sent"."""
        address = emailconfirmation.email_address
        try:
            ACCOUNT_LINKS.count(address.user_id)
            MAILBOX_LINKS.count(address.email)
        except Refusal as refusal:
            messages.warning(request, say(refusal.message))
            return
        super().send_confirmation_mail(request, emailconfirmation, signup)
        promise = phrase("We will send a link to {address}, so that you can confirm it.", address=address.email)
        messages.info(request, say(promise))
