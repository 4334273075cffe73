"""The ranked page, and the endpoint that it polls. Each poll is also the ticket's sign of life."""

import time

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import player_of
from accounts.models import Bar, Player
from accounts.standing import require_not_barred
from hearts.refusal import Refusal
from ranked import queue
from ranked.ladders import LADDERS, ladder_named
from ranked.leaderboard import rank_of, ratings_of
from ranked.pairing import OFFER_BOTS_AFTER, reach
from ranked.ratings import matches_to_settle
from ranked.seating import ROUNDS
from web.limits import Limit
from web.refusals import status_of
from web.words import say

REQUESTS = Limit("queue", "300/minute", "The queue is being asked too often. Close some tabs, and wait a minute.")


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    player, now = player_of(request), time.time()
    ratings = ratings_of(player.id) if player else {}
    lengths = queue.lengths(now)
    ladders = [
        {
            "ladder": ladder,
            "waiting": lengths[key],
            "rated": (rated := ratings.get(key)),
            "rank": rated and rank_of(rated),
            "to_settle": rated and matches_to_settle(rated.skill, ladder.rules),
        }
        for key, ladder in LADDERS.items()
    ]
    context: dict[str, object] = {"ladders": ladders, "offer_after": OFFER_BOTS_AFTER}
    if player and not player.is_guest:
        context |= {"signed_in": True, "running": queue.running_match(player.id)}
    return render(request, "ranked/queue.html", context)


@require_POST
def act(request: HttpRequest) -> HttpResponse:
    player, now = player_of(request), time.time()
    try:
        if player is None or player.is_guest:
            raise Refusal("forbidden", "You are not signed in, so you are not in the queue.")
        REQUESTS.count(player.id)
        match request.POST.get("action"):
            case "join":
                queue.join(player, ladder_named(request.POST.get("ladder", "")).key, now)
            case "bots":
                queue.agree_to_bots(player.id, now)
            case "leave":
                queue.leave(player.id)
            case "away":
                queue.step_away(player.id, now)
                return HttpResponse(status=204)
            case "back":
                queue.come_back(player.id, now)
            case "wait":
                pass
            case _:
                raise Refusal("action", "The action is one of join, wait, bots, away, back and leave.")
        return JsonResponse(_wait(player, now) | {"lengths": queue.lengths(now)})
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "message": say(refusal.message)}, status=status_of(refusal))


def _wait(player: Player, now: float) -> dict[str, object]:
    ticket = queue.ticket_of(player.id, now)
    if ticket and not ticket.table_id:
        try:
            require_not_barred(player.id, Bar.From.RANKED)
        except Refusal:
            queue.leave(player.id)
            raise
        queue.keep_alive(ticket, now)
        if ROUNDS[ticket.ladder].run_if_due(now):
            ticket = queue.ticket_of(player.id, now)
    if ticket is None:
        return {"state": "idle", "barred": _why_barred(player, now)}
    if ticket.table_id:
        return {"state": "seated", "url": reverse("table", args=[ticket.table_id])}
    if queue.is_away(ticket, now):
        return {"state": "away"}
    return {
        "state": "waiting",
        "ladder": ticket.ladder,
        "name": say(LADDERS[ticket.ladder].title),
        "waited": now - ticket.joined,
        "seats": LADDERS[ticket.ladder].rules.seats,
        "reach": round(reach(now - ticket.joined)),
        "bots": "agreed" if ticket.bots_since else "offered" if queue.bots_offered(ticket, now) else "later",
        "othersAgreed": queue.others_agreed(ticket, now),
    }


def _why_barred(player: Player, now: float) -> str:
    try:
        queue.require_may_queue(player, now)
    except Refusal as refusal:
        return say(refusal.message)
    return ""
