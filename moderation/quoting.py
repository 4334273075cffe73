"""What a report holds of its table: the position, and the chat around it."""

from datetime import datetime

from django.utils import timezone

from games import log
from games.models import ChatMessage
from games.projections import moment
from hearts.table import events as e
from moderation.models import Quote, Report

LINES_BEFORE, LINES_AFTER, SUBJECTS_LINES = 20, 10, 50


def attach_table(report: Report, table: str, seq: int | None) -> None:
    """`seq` is a position chosen in a replay. Without it, the position is the table as it stands."""
    entries = log.read(table)
    before = entries[:seq]
    for entry in before:
        if isinstance(entry.event, e.HandDealt):
            report.hand, report.played = entry.event.hand, 0
        report.played += isinstance(entry.event, e.CardPlayed)
    report.seq = len(before)
    # A position lasts until the next event.
    until = moment(entries[report.seq].at) if report.seq < len(entries) else timezone.now()
    lines = _chat_around(table, until, report.case.subject_id)
    said = ChatMessage.objects.filter(table_id=table).order_by("id").values_list("id", flat=True)
    quotes, skipped = [], 0
    for number in said:
        if line := lines.get(number):
            quotes.append(Quote(report=report, player_id=line.player_id, text=line.text, at=line.at, skipped=skipped))
            skipped = 0
        else:
            skipped += 1
            report.left_out += 1
    report.save()
    Quote.objects.bulk_create(quotes)


def _chat_around(table: str, when: datetime, subject: int) -> dict[int, ChatMessage]:
    """By id. With the subject's last lines before `when` and their latest of all, however many others came after."""
    chat = ChatMessage.objects.filter(table_id=table)
    earlier = chat.filter(at__lte=when).order_by("-id")
    lines = [
        *earlier[:LINES_BEFORE],
        *earlier.filter(player_id=subject)[:SUBJECTS_LINES],
        *chat.filter(at__gt=when).order_by("id")[:LINES_AFTER],
        *chat.filter(player_id=subject).order_by("-id")[:SUBJECTS_LINES],
    ]
    return {line.id: line for line in lines}
