"""Telling a player something: at once at any table that they have open, and on their next page."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games import broadcast
from hearts.lineups import in_sentence
from moderation.models import Letter, Sanction


def tell(
    player_id: int, text: str, level: int = messages.WARNING, *, during: Sanction | None = None, link: str = ""
) -> None:
    """Give `during` if the text is true only while that sanction is in force."""
    Letter.objects.create(player_id=player_id, level=level, text=text, during=during, link=link)
    transaction.on_commit(lambda: broadcast.announce(broadcast.ModeratorMessage(player_id, text, link)))


def deliver(request: HttpRequest, player_id: int) -> None:
    letters = list(Letter.objects.filter(player_id=player_id).select_related("during").order_by("id"))
    for level, text, link in dict.fromkeys(map(_as_of_now, letters)):
        messages.add_message(request, level, format_html('{} <a href="{}">Details</a>', text, link), "letter")
    Letter.objects.filter(id__in=[letter.id for letter in letters]).delete()


def _as_of_now(letter: Letter) -> tuple[int, str, str]:
    """The level, the text and the link."""
    sanction, link = letter.during, letter.link or reverse("standing")
    if sanction is None or sanction.in_force:
        return letter.level, letter.text, link
    return messages.INFO, f"A sanction has ended: {sanction.get_kind_display()}. {in_sentence(sanction.reason)}", link
