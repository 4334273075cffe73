"""Players. Nothing here shows or changes a password, an email address, a second factor or a session."""

from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Player
from games.embargo import unspoiled
from games.lobby import with_sittings
from games.models import Table
from hearts.lineups import in_sentence
from moderation import reach, staff
from moderation.admin.forms import RoleForm, SanctionForm, worst_status
from moderation.admin.lists import ListAdmin, acting, tabs
from moderation.admin.searching import player_matches
from moderation.fair_play.figures import field_agreement
from moderation.models import Sanction
from moderation.tables import MODERATED_KINDS
from ranked.leaderboard import ratings_of

SHOWN = 10


def background_of(me: Player, player: Player) -> dict[str, Any]:
    """The context of `background.html` and `latest_chat.html`, as `me` may read them."""
    pairs = reach.pairs(me).filter(Q(giver=player) | Q(taker=player), surprise__gte=2)
    return {
        "player": player,
        "role": staff.role_of(player),
        "within_reach": Player.objects.filter(reach.within_reach(me, "id"), id=player.id).exists(),
        "sanctions": reach.sanctions(me).filter(player=player).select_related("appeal")[:SHOWN],
        "chat": player.chat.filter(unspoiled(me.id, "table__")).order_by("-id")[:SHOWN],
        "agreement": reach.agreements(me).filter(player=player).first(),
        "field_agreement": field_agreement,
        "pairs": pairs.select_related("giver", "taker").order_by("-surprise")[:3],
    }


def show(request: HttpRequest, number: int) -> HttpResponse:
    me, player = acting(request), get_object_or_404(Player.objects.select_related("user"), id=number)
    if player.merged_into_id:
        return redirect("admin:players_detail", player.merged_into_id)
    sanction, role = SanctionForm(request), RoleForm(request, initial={"role": staff.role_of(player)})
    if sanction.carry_out(lambda _: sanction.impose(me, player)):
        messages.success(request, "The sanction is in force, and they have been told why.")
        return redirect("admin:players_detail", player.id)
    if role.carry_out(lambda data: staff.appoint(me, player, data["role"])):
        messages.success(request, f"{in_sentence(player.name)}'s role is now {role.cleaned_data['role']}.")
        return redirect("admin:players_detail", player.id)
    sittings = player.sittings.filter(kind__in=MODERATED_KINDS).order_by("-live", "-opened_at")
    context = {
        "conflict": staff.conflict_with_player(me, player),
        "sanction_form": sanction,
        "role_form": role,
        "ratings": ratings_of(player.id),
        "tables": with_sittings(Table.objects.filter(id__in=sittings.values("table")[:SHOWN]).order_by("-opened_at")),
        "cases": reach.cases(me).filter(subject=player).order_by("-id")[:SHOWN],
    }
    context |= background_of(me, player)
    return render(request, "admin/player.html", context, status=worst_status(sanction, role))


class PlayerAdmin(ListAdmin):
    listed, slug, title = Player, "players", "Players"
    detail = ("<id:number>", show)
    search_help_text = "Name or id"
    list_filter = [
        tabs(
            "show",
            {
                "All": Q(),
                "Accounts": Q(user__isnull=False),
                "Guests": Q(user=None, deleted=False),
                "Sanctioned": Q(sanctioned=True),
                "Staff": Q(user__is_staff=True),
            },
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        own = reach.sanctions(acting(request)).filter(player=OuterRef("id"))
        resets = own.filter(kind=Sanction.Kind.NAME, undone_at=None).order_by("id")
        players = Player.objects.filter(merged_into=None).select_related("user")
        players = players.alias(sanctioned=Exists(own.filter(undone_at=None, until__gt=Now())))
        return players.annotate(old_name=Subquery(resets.values("old_name")[:1]))

    def matching(self, term: str) -> Q:
        return player_matches(term)
