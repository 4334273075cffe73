"""Reports, merged by whom they are about. One page has all that it takes to settle them."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Player
from games.embargo import unspoiled
from moderation import reach, reports
from moderation.admin.forms import SanctionForm, SettleForm, worst_status
from moderation.admin.lists import ListAdmin, acting, tabs
from moderation.admin.players import background_of
from moderation.admin.searching import player_matches, table_ids_in
from moderation.models import Case, Quote, Report, Sanction
from moderation.staff import conflict_of_interest

SHOWN = 50

_SUGGESTED: dict[str, tuple[str, str]] = {
    Report.Topic.ABUSE: (Sanction.Kind.MUTE, "Abuse in chat."),
    Report.Topic.NAME: (Sanction.Kind.NAME, "An offensive name."),
    Report.Topic.CHEATING: (Sanction.Kind.RANKED, "Unfair play."),
    Report.Topic.SPOILING: (Sanction.Kind.WARNING, "Spoiling the game for others."),
    Report.Topic.OTHER: (Sanction.Kind.WARNING, ""),
}


def cases_for(by: Player) -> QuerySet[Case]:
    own = Report.objects.filter(case=OuterRef("id")).order_by()
    cases = reach.cases(by).select_related("subject")
    return cases.annotate(
        report_count=Subquery(own.values("case").annotate(n=Count("id")).values("n")),
        topic=Subquery(own.order_by("-id").values("topic")[:1]),
    )


def show(request: HttpRequest, number: int) -> HttpResponse:
    me = acting(request)
    case = get_object_or_404(cases_for(me), id=number)
    quotes = Prefetch("quotes", Quote.objects.select_related("player"))
    newest = case.reports.select_related("reporter", "table").prefetch_related(quotes).order_by("-id")
    shown = list(newest.annotate(unspoiled=unspoiled(me.id, "table__"))[:SHOWN])
    kind, reason = _SUGGESTED[shown[0].topic]
    sanction, settle = SanctionForm(request, initial={"kind": kind, "reason": reason}), SettleForm(request)
    last_read = next((one.id for one in shown if str(one.id) == request.POST.get("last_read")), 0)

    @transaction.atomic
    def sanction_and_settle(_: object) -> None:
        reports.settle(me, case, Case.Outcome.UPHELD, "", last_read)
        sanction.impose(me, case.subject)

    outcome = Case.Outcome.UPHELD if settle.pressed == "uphold" else Case.Outcome.DISMISSED
    if sanction.carry_out(sanction_and_settle) or settle.carry_out(
        lambda data: reports.settle(me, case, outcome, data["note"], last_read)
    ):
        messages.success(request, "Settled. Those who reported have been told.")
        return redirect("admin:reports_detail", case.id)
    context = {
        "case": case,
        "reports": shown,
        "conflict": conflict_of_interest(me, case.subject),
        "sanction_form": sanction,
        "settle_form": settle,
        "next_case": cases_for(me).filter(outcome="").exclude(id=case.id).order_by("opened_at").first(),
    }
    context |= background_of(me, case.subject)
    return render(request, "admin/case.html", context, status=worst_status(sanction, settle))


class CaseAdmin(ListAdmin):
    listed, slug, title = Case, "reports", "Reports"
    detail = ("<id:number>", show)
    search_help_text = "Player or table"
    list_filter = [
        tabs(
            "show",
            {
                "Open": Q(outcome=""),
                "Upheld": Q(outcome=Case.Outcome.UPHELD),
                "Dismissed": Q(outcome=Case.Outcome.DISMISSED),
                "All": Q(),
            },
        )
    ]
    exported = {
        "case": "id",
        "about": "subject__name",
        "outcome": "outcome",
        "at": "reports__at",
        "reporter": "reports__reporter__name",
        "topic": "reports__topic",
        "text": "reports__text",
        "table": "reports__table",
        "about_id": "subject",
        "reporter_id": "reports__reporter",
        "name_then": "reports__name",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return cases_for(acting(request))

    def matching(self, term: str) -> Q:
        # A guest may have changed their name since.
        filed = Report.objects.filter(Q(table__in=table_ids_in(term)) | Q(name__icontains=term))
        return player_matches(term, "subject__") | Q(id__in=filed.values("case"))
