"""The table's page, and what its buttons post."""

from pathlib import Path
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

import web
from accounts.identity import ensure_player, player_of
from games import log, rematches, seat_links
from games.access import Visitor
from games.invitations import code_for
from games.live.protocol import MAX_CHAT_LENGTH
from hearts.cards import SEAT_NAMES
from hearts.levels import BOT_NAMES, LEVELS
from hearts.rules import nearest_preset
from hearts.table.policy import TIMINGS
from web.rule_names import house_rules, rules_title

# The radios of the settings dialog, named as `table/preferences.js` and `site/theme.js` know them.
SETTINGS = {
    "speed": ("Animation", {"slow": "Slow", "normal": "Normal", "fast": "Fast", "off": "Off"}),
    "order": ("Sort cards", {"suits": "2 to A", "descending": "A to 2", "ranks": "By rank"}),
    "deck": ("Deck", {"classic": "Two colours", "four-colour": "Four colours"}),
    "felt": ("Felt", {"green": "Green", "blue": "Blue", "wine": "Wine", "night": "Night"}),
    "theme": ("Theme", {"system": "Auto", "light": "Light", "dark": "Dark"}),
    "sounds": ("Sounds", {"on": "On", "off": "Off"}),
    "forced": ("Only one legal card", {"ask": "Ask me", "play": "Play it"}),
    "chat": ("Others’ chat", {"on": "Show", "off": "Mute"}),
}

# The tables that the rules alone don't describe.
OCCASIONS = {"ranked": "Ranked", "daily": "Daily deal", "practice": "Practice"}

# Named in the page, so that the browser fetches them together and not import by import.
_STATIC = Path(web.__file__).parent / "static"
MODULES = sorted(
    path.relative_to(_STATIC).as_posix()
    for path in (_STATIC / "table").rglob("*.js")
    if path.stem not in ("pictures", "seat")
)


@require_safe
@never_cache
def show(request: HttpRequest, table: str) -> HttpResponse:
    state = log.load(table)
    visitor = Visitor.of(request, table).at(state)
    visitor.require_may_see(state)
    player = ensure_player(request)
    # Never the state or its opening event, which hold the hidden cards and the shuffle's secret.
    context = {
        "table": table,
        "kind": state.opened.table_kind,
        "occasion": OCCASIONS.get(state.opened.table_kind),
        "policy": state.policy,
        "timing": TIMINGS.get(state.opened.pace),
        "commitment": state.opened.head,
        "rules": state.rules,
        "preset": nearest_preset(state.rules),
        "title": rules_title(state.rules),
        "house_rules": house_rules(state.rules),
        "moon": sum(state.rules.penalty_cards.values()),
        "link": request.build_absolute_uri(request.path),
        "local": urlsplit(request.build_absolute_uri()).hostname in ("localhost", "127.0.0.1", "::1"),
        "player": player,  # who is not the viewer, with a borrowed seat
        "blocked": sorted(visitor.blocked),
        "code": code_for(table) if state.status == "forming" else None,
        "seat_names": SEAT_NAMES,
        "bot_names": BOT_NAMES,
        "levels": LEVELS,
        "settings": SETTINGS,
        "chat_length": MAX_CHAT_LENGTH,
        "modules": MODULES,
    }
    return render(request, "table/page.html", context)


@require_POST
def rematch(request: HttpRequest, table: str) -> HttpResponse:
    level = next((level for level in LEVELS if level == request.POST.get("level")), None)
    return redirect("table", rematches.rematch(table, ensure_player(request), level))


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
