"""Who may replay, review and find which games. A table's id is its unguessable link, so holding it is enough."""

from daily.secrecy import require_unspoiled, unspoiled
from django.db.models import Exists, OuterRef, Q

from games import log
from games.models import Sitting
from hearts.refusal import Refusal
from hearts.table.apply import fold
from hearts.table.policy import POLICIES
from replays.models import SavedImport
from replays.timeline import Timeline

LISTED_TO_ALL = tuple(kind for kind, policy in POLICIES.items() if policy.listed == "to_all")
LISTED_NEXT_DAY = tuple(kind for kind, policy in POLICIES.items() if policy.listed == "next_day")
_AMONG_FRIENDS = tuple(kind for kind, policy in POLICIES.items() if policy.listed == "to_players" and policy.newcomers)


def timeline_for(table: str, viewer: int | None) -> Timeline:
    """What the player `viewer` may replay of a table. It has no hands until the first is over."""
    entries = log.read(table)
    if not entries:
        raise Refusal("no_table", "There is no such game.")
    known = log.cached(table)
    state = known if known and known.seq == len(entries) else fold(entries)
    if state.policy.source == "daily":
        require_unspoiled(table, viewer)
    if state.policy.source != "import":
        return Timeline.of(table, entries, state)
    if saved := SavedImport.objects.filter(table_id=table).first():
        return Timeline.of(table, entries, state, saved.names, saved.name_changes)
    raise Refusal("no_table", "This game has been deleted.")


def require_reviewable(timeline: Timeline) -> None:
    if not timeline.reviewable:
        raise Refusal("forbidden", "A ranked match is reviewed once it is over.")


def listed_to_all() -> Q:
    """A condition on tables, or on rows that copy their `kind` and `opened_at`."""
    return Q(kind__in=LISTED_TO_ALL + LISTED_NEXT_DAY) & unspoiled(None)


def listed_to_other(viewer: int | None) -> Q:
    """A condition on one player's sittings: the games that someone else finds among them."""
    if viewer is None:
        return listed_to_all()
    # Both the kinds and `opened_at` are there so that the index of a player's history answers nearly all of it.
    own = Sitting.objects.filter(player_id=viewer, opened_at=OuterRef("opened_at"), table=OuterRef("table"))
    together = Q(Exists(own.exclude(role=Sitting.Role.WAITING)))
    return Q(kind__in=LISTED_TO_ALL + LISTED_NEXT_DAY + _AMONG_FRIENDS) & (listed_to_all() | together)
