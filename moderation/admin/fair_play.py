"""The two fair-play lists, and the evidence behind each row."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from hearts.cards import pretty
from moderation import reach
from moderation.admin.lists import ListAdmin, acting
from moderation.admin.searching import player_matches
from moderation.fair_play import figures, screening
from moderation.models import Agreement, Occasion, Pair, Sample

SHOWN = 100


def show_matches(request: HttpRequest, player: int) -> HttpResponse:
    agreement = get_object_or_404(reach.agreements(acting(request)).select_related("player"), player=player)
    samples = Sample.objects.filter(player=player).select_related("screening__table")
    context = {
        "agreement": agreement,
        "field": figures.field_agreement(),
        "samples": samples.order_by("-screening__table__opened_at")[:SHOWN],
    }
    return render(request, "admin/agreement.html", context)


def show_favours(request: HttpRequest, number: int) -> HttpResponse:
    pair = get_object_or_404(reach.pairs(acting(request)).select_related("giver", "taker"), id=number)
    favours = Occasion.objects.filter(sample__player=pair.giver, spared=pair.taker, points__gt=0)
    costliest = favours.select_related("sample__screening__table").order_by("-points", "-id")[:SHOWN]
    context = {
        "pair": pair,
        "field": figures.field_of_pairs(),
        "favours": [(favour, pretty(favour.card), pretty(favour.best)) for favour in costliest],
    }
    return render(request, "admin/pair.html", context)


class AgreementAdmin(ListAdmin):
    listed, slug, title = Agreement, "agreement", "Fair play"
    detail = ("<id:player>", show_matches)
    ordering = ["-floor"]
    search_help_text = "Player"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agreement]:
        return reach.agreements(acting(request)).select_related("player")

    def matching(self, term: str) -> Q:
        return player_matches(term, "player__")

    def beside_rows(self) -> dict[str, Any]:
        return {"field": figures.field_agreement(), "waiting": screening.waiting().count()}


class PairAdmin(ListAdmin):
    listed, slug, title = Pair, "pairs", "Fair play"
    detail = ("<id:number>", show_favours)
    ordering = ["-surprise"]
    search_help_text = "Player"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pair]:
        return reach.pairs(acting(request)).select_related("giver", "taker")

    def matching(self, term: str) -> Q:
        return player_matches(term, "giver__") | player_matches(term, "taker__")

    def beside_rows(self) -> dict[str, Any]:
        return {"field": figures.field_of_pairs(), "waiting": screening.waiting().count()}
