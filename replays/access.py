"""Who may replay, review and find which games. A table's id is its unguessable link, so holding it is enough."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import log
from games.models import Sitting, Table
from hearts.refusal import Refusal
from hearts.table.apply import fold
from hearts.table.policy import POLICIES
from ranked.daily.secrecy import require_unspoiled, unspoiled
from replays.models import SavedImport
from replays.timeline import Timeline

LISTED_TO_ALL = tuple(kind for kind, policy in POLICIES.items() if policy.listed == "to_all")
LISTED_NEXT_DAY = tuple(kind for kind, policy in POLICIES.items() if policy.listed == "next_day")


def timeline_for(table: str, viewer: int | None) -> Timeline:
    """What the player `viewer` may replay of a table. It has no hands until the first is over."""
    entries = log.read(table)
    if not entries:
        raise Refusal("no_table", "There is no such game.")
    known = log.cached(table)
    state = known if known and known.seq == len(entries) else fold(entries)
    if state.policy.source == "daily":
        require_unspoiled(table, viewer)
    saved = SavedImport.objects.filter(table_id=table).first() if state.policy.source == "import" else None
    return Timeline.of(table, entries, state, saved.names if saved else ())


def require_reviewable(timeline: Timeline) -> None:
    if not timeline.reviewable:
        raise Refusal("forbidden", "A ranked match is reviewed once it is over.")


def listed_to(viewer: int | None) -> QuerySet[Table]:
    """The games with a hand to replay that search, profiles and the API show this player, newest first."""
    listed = listed_to_all() | sat_at(viewer, "pk")
    if viewer is not None:
        listed |= Q(kind="imported", host_id=viewer)
    return Table.objects.filter(listed, Q(hands_played__gt=0) | Q(kind="imported")).order_by("-opened_at")


def listed_to_all(through: str = "") -> Q:
    """A condition on tables; or, with `through="table__"`, on rows that belong to one."""
    return Q(**{f"{through}kind__in": LISTED_TO_ALL + LISTED_NEXT_DAY}) & unspoiled(None, through)


def sat_at(viewer: int | None, table: str) -> Q:
    """Whether the viewer has had a seat at the table whose id is in the field `table`. Join it to others by `|`."""
    if viewer is None:
        return Q()
    # With `opened_at`, the index of a player's history leads straight to the row.
    sittings = Sitting.objects.filter(player_id=viewer, opened_at=OuterRef("opened_at"), table=OuterRef(table))
    return Q(Exists(sittings.exclude(role=Sitting.Role.WAITING)))
