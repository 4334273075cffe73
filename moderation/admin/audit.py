from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from moderation.admin.lists import ListAdmin, tabs
from moderation.admin.searching import players_matching, table_ids_in
from moderation.models import AuditEntry

Action = AuditEntry.Action


class AuditAdmin(ListAdmin):
    listed, slug, title = AuditEntry, "audit", "Audit log"
    search_help_text = "A moderator, a player or a table"
    list_filter = [
        tabs(
            "show",
            {
                "All": Q(),
                "Tables": Q(table__isnull=False),
                "Reports": Q(action__in=[Action.UPHOLD, Action.DISMISS]),
                "Sanctions": Q(action__in=[Action.SANCTION, Action.UNDO, Action.REFUSE_APPEAL]),
                "Roles": Q(action=Action.ROLE),
            },
        )
    ]
    exported = {"at": "at", "by": "actor__name", "action": "action", "on": "subject__name", "table": "table"}
    exported |= {"note": "note"}

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.select_related("actor", "subject")

    def matching(self, term: str) -> Q:
        named = players_matching(term)
        # The log can't be changed, so it still knows someone by the id that they had as a guest.
        former = Player.objects.filter(merged_into__in=named)
        return Q(actor__in=named) | Q(subject__in=named) | Q(subject__in=former) | Q(table__in=table_ids_in(term))
