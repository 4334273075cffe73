"""Today's deal, and the results of any day."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity import ensure_identity, player_of
from accounts.models import Player
from daily import results, tries
from daily.deals import HANDS
from daily.models import Day, Try
from games.embargo import start_of, today
from games.opening import require_may_open


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    player, when = player_of(request), today()
    own = _try_of(player, when)
    scores = dict(player.tries.exclude(score=None).values_list("day", "score")) if player else {}
    streak = results.streak(scores, when)
    drawn = set(Day.objects.filter(date__gt=when - timedelta(7)).values_list("date", flat=True))
    week = [when - timedelta(back) for back in reversed(range(7))]
    context: dict[str, object] = {
        "date": when,
        "own": own,
        "hand_numbers": range(1, HANDS + 1),
        "ends": start_of(when + timedelta(1)),
        "streak": streak,
        "played": len(scores),
        "week": [(day, scores.get(day), day in drawn and day != when) for day in week],
    }
    if own is None or own.hands is None:
        # Even the scores would say something of the deals.
        context["finished"] = results.field_of(when).count()
    else:
        context |= _results(own.day, own, share_url=request.build_absolute_uri(reverse("daily")), days=streak.current)
    return render(request, "daily/daily.html", context)


@require_safe
def show_day(request: HttpRequest, written: str) -> HttpResponse:
    try:
        when = date.fromisoformat(written)
    except ValueError:
        raise Http404 from None
    if when == today():
        return redirect("daily")
    day = get_object_or_404(Day, date=when, date__lt=today())
    earlier = Day.objects.filter(date__lt=when).order_by("-date").values_list("date", flat=True).first()
    own = _try_of(player_of(request), when)
    return render(request, "daily/day.html", {"date": when, "earlier": earlier, "own": own} | _results(day, own))


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    identity, when = ensure_identity(request), today()
    if not identity.player.tries.filter(day=when).exists():
        require_may_open(identity)
    own = tries.start(identity.player, when)
    return redirect("daily") if own.table.ended_at else redirect("table", own.table_id)


def _try_of(player: Player | None, when: date) -> Try | None:
    own = Try.objects.filter(player=player, day_id=when).select_related("table", "day").first() if player else None
    if own and own.score is None and own.table.status == "finished" and not own.table.voided:
        tries.record(own.table_id)  # they have got here ahead of the task
        own.refresh_from_db()
    return own


def _results(day: Day, own: Try | None, share_url: str = "", days: int = 0) -> dict[str, object]:
    scores, master = results.scores_of(day.date), sum(day.par)
    context: dict[str, object] = {
        "master": master,
        "field": sum(scores.values()),
        "bands": results.histogram(scores, own.score if own else None, master),
        "best": results.best_of(day.date),
    }
    if own and own.score is not None and own.hands:
        place = None if own.bots_changed else results.place_of(scores, own.score, in_field=own.in_field)
        context |= {
            "place": place,
            "margin": abs(own.score - master),
            "hands": [(mine, par, mine - par) for mine, par in zip(own.hands, day.par, strict=True)],
            "share": share_url and results.share_line(day, own.hands, place, days, share_url),
        }
    return context
