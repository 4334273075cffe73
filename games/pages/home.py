"""The home page, and "Play now"."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.identity import ensure_player, player_of
from games.lobby import unfinished_tables
from games.opening import open_solo
from games.pages.finding import seats_of
from games.pages.forms import SoloForm
from games.pages.habits import habit_of
from hearts.rules import PRESETS

MOST_UNFINISHED = 10


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    form = SoloForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("table", open_solo(ensure_player(request), form.rules(), form.levels()))
    player = player_of(request)
    habit, linked = habit_of(player), request.GET.get("preset")
    form.initial = {"preset": linked if linked in PRESETS else habit.preset, "level": habit.level}
    unfinished = [(table, seats_of(table)) for table in (unfinished_tables(player)[:MOST_UNFINISHED] if player else ())]
    context = {"form": form, "habit": habit, "unfinished": unfinished}
    return render(request, "home/page.html", context, status=400 if form.errors else 200)
