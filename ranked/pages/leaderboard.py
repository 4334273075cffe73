from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.identity import player_of
from hearts.levels import QUICK_LEVELS
from hearts.refusal import Refusal
from ranked.ladders import LADDERS, ladder_named
from ranked.leaderboard import ACTIVE_DAYS, leaders, provisional, rank_of, ratings_of
from ranked.ratings import NEWCOMER, bot_skill, matches_to_settle
from words.game import LEVEL_NAMES

PAGE = 50
PAGES = 200  # a page is found by counting down to it; below the last, a player still sees their own rank


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    ladder, page = ladder_named(request.GET.get("ladder") or "standard"), _page(request.GET.get("page") or "1")
    start = (page - 1) * PAGE
    found = leaders(ladder.key, start, PAGE + 1)
    player = player_of(request)
    own = ratings_of(player.id).get(ladder.key) if player else None
    rank = rank_of(own) if own else None
    context = {
        "ladders": LADDERS.values(),
        "ladder": ladder,
        "rows": list(enumerate(found[:PAGE], start + 1)),
        "unsettled": provisional(ladder.key, PAGE) if page == 1 else [],
        "page": page,
        "more": len(found) > PAGE and page < PAGES,
        "own": own,
        "rank": rank,
        "own_page": (rank - 1) // PAGE + 1 if rank and rank <= PAGE * PAGES else None,
        "to_settle": own and matches_to_settle(own.skill, ladder.rules),
        "to_settle_anew": matches_to_settle(NEWCOMER, ladder.rules),
        "bots": [(LEVEL_NAMES[level], bot_skill(level).shown) for level in reversed(QUICK_LEVELS)],
        "active_days": ACTIVE_DAYS,
    }
    return render(request, "ranked/leaderboard.html", context)


def _page(written: str) -> int:
    written = written.strip()
    if not (written.isdecimal() and len(written) <= 6 and 1 <= int(written) <= PAGES):
        raise Refusal("page", "The page is a whole number from 1 to {last}.", last=PAGES)
    return int(written)
