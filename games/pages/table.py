"""The table's page, and what its buttons post."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.identity import ensure_player, player_of
from games import log, opening, seat_links
from games.access import Visitor
from games.invitations import code_for
from hearts.levels import LEVELS


@require_safe
@never_cache
def show(request: HttpRequest, table: str) -> HttpResponse:
    state = log.load(table)
    Visitor.of(request).require_may_see(state)
    ensure_player(request)
    code = code_for(table) if state.status == "forming" else None
    return render(request, "table/page.html", {"table": table, "code": code})


@require_POST
def rematch(request: HttpRequest, table: str) -> HttpResponse:
    level = next((level for level in LEVELS if level == request.POST.get("level")), None)
    return redirect("table", opening.rematch(table, ensure_player(request), level))


@require_POST
def seat_link(request: HttpRequest, table: str) -> HttpResponse:
    # In the fragment, the token reaches no log and no referrer.
    path = f"{reverse('take_seat_back', args=[table])}#{seat_links.token_for(table, player_of(request))}"
    return JsonResponse({"url": request.build_absolute_uri(path)})


@require_http_methods(["GET", "POST"])
def take_seat_back(request: HttpRequest, table: str) -> HttpResponse:
    if request.method == "GET":
        return render(request, "table/seat.html")
    seat_links.redeem(request, table, request.POST.get("token", ""))
    return redirect("table", table)
