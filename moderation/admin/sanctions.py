"""Sanctions and their appeals."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from moderation import sanctions
from moderation.admin.forms import AnswerForm
from moderation.admin.lists import ListAdmin, acting, tabs
from moderation.admin.players import background_of
from moderation.admin.searching import player_matches
from moderation.models import Sanction
from moderation.staff import conflict_with_player

_SANCTIONS = Sanction.objects.select_related("player", "by", "appeal")


def show(request: HttpRequest, number: int) -> HttpResponse:
    me, sanction = acting(request), get_object_or_404(_SANCTIONS, id=number)
    form = AnswerForm(request)
    answer = sanctions.undo if form.pressed == "undo" else sanctions.refuse_appeal
    if form.carry_out(lambda data: answer(me, sanction, data["reason"])):
        messages.success(request, "Done, and they have been told.")
        return redirect("admin:sanctions_detail", sanction.id)
    context = {"sanction": sanction, "form": form, "conflict": conflict_with_player(me, sanction.player)}
    return render(request, "admin/sanction.html", context | background_of(sanction.player), status=form.status)


class SanctionAdmin(ListAdmin):
    listed, slug, title = Sanction, "sanctions", "Sanctions"
    detail = ("<int:number>", show)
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
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return _SANCTIONS.all()

    def matching(self, term: str) -> Q:
        return player_matches(term, "player__")
