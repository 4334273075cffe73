"""Telling a player something: at once at any table that they have open, and on their next page."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games import broadcast
from moderation.models import Letter


def tell(player_id: int, text: str, level: int = messages.WARNING) -> None:
    Letter.objects.create(player_id=player_id, level=level, text=text)
    transaction.on_commit(lambda: broadcast.announce(broadcast.Word(player_id, text)))


def deliver(request: HttpRequest, player_id: int) -> None:
    letters = list(Letter.objects.filter(player_id=player_id).order_by("id"))
    for letter in letters:
        messages.add_message(
            request, letter.level, format_html('{} <a href="{}">Details</a>', letter.text, reverse("standing"))
        )
    Letter.objects.filter(id__in=[letter.id for letter in letters]).delete()
