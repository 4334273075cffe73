from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from moderation import reach
from moderation.admin.lists import ListAdmin, acting, tabs
from moderation.admin.searching import player_matches, table_ids_in
from moderation.models import AuditEntry

Action = AuditEntry.Action


class AuditAdmin(ListAdmin):
    listed, slug, title = AuditEntry, "audit", "Audit log"
    search_help_text = "Staff, player or table"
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
    exported |= {"note": "note", "by_id": "actor", "on_id": "subject"}

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return reach.audit_entries(acting(request)).select_related("actor", "subject")

    def matching(self, term: str) -> Q:
        # The log can't be changed, so it still knows someone by the id that they had as a guest.
        fields = ("actor__", "subject__", "subject__merged_into__")
        return reduce(or_, (player_matches(term, field) for field in fields), Q(table__in=table_ids_in(term)))
