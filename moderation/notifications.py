"""Telling a player something: at once at any table that they have open, and on their next page."""

import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from games import broadcast
from hearts.messages import Message
from moderation.models import Notification, Sanction
from web.words import say
from words.marking import phrase


def tell(
    player_id: int, message: Message, level: int = messages.WARNING, *, during: Sanction | None = None, link: str = ""
) -> None:
    """Give `during` if the message is true only while that sanction is in force."""
    stored = msgspec.json.encode(message).decode()
    Notification.objects.create(player_id=player_id, level=level, message=stored, during=during, link=link)
    transaction.on_commit(lambda: broadcast.announce(broadcast.ModeratorMessage(player_id, message, link)))


def reword(player_id: int, old: Message, new: Message) -> None:
    """Change a message that the player has not read yet."""
    for notification in Notification.objects.filter(player_id=player_id):
        if _message_of(notification) == old:
            Notification.objects.filter(id=notification.id).update(message=msgspec.json.encode(new).decode())


def deliver(request: HttpRequest, player_id: int) -> None:
    waiting = list(Notification.objects.filter(player_id=player_id).select_related("during").order_by("id"))
    for level, text, link in dict.fromkeys(map(_as_of_now, waiting)):
        html = format_html('{} <a href="{}">{}</a>', text, link, gettext("Details"))
        messages.add_message(request, level, html, "notification")
    Notification.objects.filter(id__in=[notification.id for notification in waiting]).delete()


def _message_of(notification: Notification) -> Message:
    return msgspec.json.decode(notification.message, type=Message)


def _as_of_now(notification: Notification) -> tuple[int, str, str]:
    """The level, the text and the link."""
    sanction, link = notification.during, notification.link or reverse("standing")
    if sanction is None or sanction.in_force:
        return notification.level, say(_message_of(notification)), link
    kind = Message(sanction.get_kind_display())
    ended = phrase("A sanction has ended: {kind}. {reason:user}", kind=kind, reason=sanction.reason)
    return messages.INFO, say(ended), link
