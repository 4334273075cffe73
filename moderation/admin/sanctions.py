"""Sanctions and their appeals."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html

from hearts.lineups import in_sentence
from moderation import reach, sanctions
from moderation.admin.forms import AnswerForm
from moderation.admin.lists import ListAdmin, acting, tabs
from moderation.admin.players import background_of
from moderation.admin.searching import player_matches
from moderation.models import Sanction
from moderation.staff import conflict_with_player, require_no

_RELATED = ("player", "by", "appeal")


def show(request: HttpRequest, number: int) -> HttpResponse:
    me, sanction = acting(request), get_object_or_404(Sanction.objects.select_related(*_RELATED), id=number)
    conflict = conflict_with_player(me, sanction.player)
    if not reach.sanctions(me).filter(id=number).exists():
        require_no(conflict)
    form = AnswerForm(request)
    answer = _undo if form.pressed == "undo" else _refuse
    if form.carry_out(lambda data: answer(request, sanction, data["reason"])):
        return redirect("admin:sanctions_detail", sanction.id)
    context = {"sanction": sanction, "form": form, "conflict": conflict}
    return render(request, "admin/sanction.html", context | background_of(me, sanction.player), status=form.status)


def _undo(request: HttpRequest, sanction: Sanction, reason: str) -> None:
    undone = sanctions.undo(acting(request), sanction, reason)
    if other := undone.still_in_force:
        link = reverse("admin:sanctions_detail", args=[other.id])
        words = 'This one is undone, but <a href="{}">another sanction of the same kind</a> is still in force.'
        messages.warning(request, format_html(words, link))
    else:
        messages.success(request, "Done, and they have been told.")
    if undone.name_taken:
        messages.warning(
            request, f"The name {in_sentence(undone.name_taken)} is someone else's, so it was not given back."
        )


def _refuse(request: HttpRequest, sanction: Sanction, reason: str) -> None:
    sanctions.refuse_appeal(acting(request), sanction, reason)
    messages.success(request, "Done, and they have been told.")


class SanctionAdmin(ListAdmin):
    listed, slug, title = Sanction, "sanctions", "Sanctions"
    detail = ("<id:number>", show)
    search_help_text = "Player"
    list_filter = [
        tabs(
            "show",
            {
                "All": Q(),
                "In force": Q(undone_at=None, until__gt=Now()),
                "Appealed": Q(appeal__outcome=""),
                "Undone": Q(undone_at__isnull=False),
            },
        )
    ]
    exported = {
        "at": "at",
        "player": "player__name",
        "kind": "kind",
        "until": "until",
        "reason": "reason",
        "by": "by__name",
        "undone": "undone_at",
        "appeal": "appeal__text",
        "answer": "appeal__answer",
        "player_id": "player",
        "by_id": "by",
        "old_name": "old_name",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return reach.sanctions(acting(request)).select_related(*_RELATED)

    def matching(self, term: str) -> Q:
        return player_matches(term, "player__")
