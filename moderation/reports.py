"""Filing a report, and settling the case that it joins."""

from datetime import datetime

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import log
from games.models import ChatMessage, Sitting
from games.projections import moment
from hearts.refusal import Refusal
from hearts.table import events as e
from moderation.letters import tell
from moderation.models import AuditEntry, Case, Quote, Report
from moderation.staff import conflict_with_player, require_no
from moderation.tables import SHARED_KINDS
from web.limits import Limit

LINES_BEFORE, LINES_AFTER, SUBJECTS_LINES = 20, 10, 10
RECENT_TABLES = 5
REPORTS = Limit("reports", "10/hour", "You have sent many reports. Moderators have them; try again in an hour.")

_OUTCOMES: dict[str, tuple[str, str]] = {
    Case.Outcome.UPHELD: (AuditEntry.Action.UPHOLD, "A moderator has acted on your report about {}. Thank you."),
    Case.Outcome.DISMISSED: (AuditEntry.Action.DISMISS, "A moderator read your report about {}, and took no action."),
}


def people_at(table: str) -> QuerySet[Player]:
    """Those who have sat or talked there."""
    sat, talked = Sitting.objects.filter(table_id=table), ChatMessage.objects.filter(table_id=table)
    return Player.objects.filter(Q(id__in=sat.values("player")) | Q(id__in=talked.values("player"))).order_by("name")


def recently_met(player: Player | None) -> QuerySet[Player]:
    own = Sitting.objects.filter(player_id=player.id if player else 0).filter(kind__in=SHARED_KINDS)
    met = Sitting.objects.filter(table__in=own.order_by("-opened_at").values("table")[:RECENT_TABLES])
    return Player.objects.filter(id__in=met.values("player")).order_by("name")


@transaction.atomic
def file(reporter: Player, subject: Player, topic: str, text: str, table: str = "", seq: int | None = None) -> Report:
    """Without `seq`, the position is the table as it stands. Sending the same report twice files it once."""
    if reporter == subject:
        raise Refusal("self", "You can't report yourself.")
    REPORTS.count(reporter.id)
    case, _ = Case.objects.select_for_update().get_or_create(subject=subject, outcome="")
    report, new = Report.objects.get_or_create(
        case=case, reporter=reporter, topic=topic, text=text, table_id=table or None, defaults={"name": subject.name}
    )
    if new and table:
        _attach_position(report, table, seq)
    return report


@transaction.atomic
def settle(by: Player, case: Case, outcome: str, note: str, last_read: int) -> None:
    """`last_read` is the id of the last report that the moderator saw, so that none is settled unread."""
    require_no(conflict_with_player(by, case.subject))
    if not Case.objects.filter(id=case.id, outcome="").update(outcome=outcome, settled_at=timezone.now()):
        raise Refusal("stale", "Another moderator has just settled these reports.")
    if case.reports.filter(id__gt=last_read).exists():
        raise Refusal("stale", "Another report has just come in. Read it, then decide again.")
    action, wording = _OUTCOMES[outcome]
    AuditEntry.objects.create(actor=by, action=action, subject=case.subject, note=note)
    for reporter, name in dict(case.reports.values_list("reporter", "name")).items():
        tell(reporter, wording.format(name), messages.INFO)


def _attach_position(report: Report, table: str, seq: int | None) -> None:
    entries = log.read(table)
    before = entries[:seq]
    for entry in before:
        if isinstance(entry.event, e.HandDealt):
            report.hand, report.played = entry.event.hand, 0
        report.played += isinstance(entry.event, e.CardPlayed)
    report.seq = len(before)
    report.save()
    # A position lasts until the next event.
    until = moment(entries[report.seq].at) if report.seq < len(entries) else timezone.now()
    Quote.objects.bulk_create(
        Quote(report=report, player_id=line.player_id, text=line.text, at=line.at)
        for line in _chat_around(table, until, report.case.subject_id)
    )


def _chat_around(table: str, when: datetime, subject: int) -> list[ChatMessage]:
    """With the subject's own last lines, however many others have followed them."""
    chat = ChatMessage.objects.filter(table_id=table)
    earlier = chat.filter(at__lte=when).order_by("-id")
    lines = {
        *earlier[:LINES_BEFORE],
        *earlier.filter(player_id=subject)[:SUBJECTS_LINES],
        *chat.filter(at__gt=when).order_by("id")[:LINES_AFTER],
    }
    return sorted(lines, key=lambda line: line.id)
