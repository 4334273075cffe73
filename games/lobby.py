"""Finding a table: the public ones, and a player's own."""

from django.db.models import Prefetch, QuerySet

from accounts.identity import Identity
from accounts.models import Player
from accounts.standing import kept_apart_from, require_not_barred
from games import log
from games.models import Sitting, Table
from games.opening import open_for_people
from games.seats import take_seat
from hearts.levels import STAND_IN
from hearts.refusal import Refusal
from hearts.rules import Rules, format_rules
from hearts.table.policy import kinds_where

AT_THE_TABLE = (Sitting.Role.SEATED, Sitting.Role.WAITING)


def with_sittings(tables: QuerySet[Table]) -> QuerySet[Table]:
    sittings = Sitting.objects.select_related("player").order_by("number")
    return tables.prefetch_related(Prefetch("sittings", sittings))


def public_tables() -> QuerySet[Table]:
    """The lobby's tables that have someone at them: forming ones first, then those with a seat to take."""
    tables = Table.objects.filter(kind__in=kinds_where(lambda policy: policy.strangers), ended_at=None, attended=True)
    return with_sittings(tables.order_by("status", "-open_seats", "-opened_at"))


def unfinished_tables(player: Player) -> QuerySet[Table]:
    own = Sitting.objects.filter(player=player, live=True, role__in=AT_THE_TABLE)
    return with_sittings(Table.objects.filter(id__in=own.values("table")).order_by("-opened_at"))


def play_with_people(asker: Identity[Player], rules: Rules | None = None) -> str:
    """A seat at a forming table, else a bot's at a running one, else a new table with bots. Any rules, unless given."""
    player = asker.player
    require_not_barred(player.id)
    tables = Table.objects.filter(kind__in=kinds_where(lambda policy: policy.walk_in), ended_at=None, paused=False)
    if rules is not None:
        tables = tables.filter(rules_text=format_rules(rules))
    if own := tables.filter(id__in=unfinished_tables(player).values("id")).first():
        return own.id
    avoided = Sitting.objects.filter(live=True, player__in=kept_apart_from(player.id), role__in=AT_THE_TABLE)
    # Someone who has walked away from a table is not sent back to it.
    left = Sitting.objects.filter(live=True, player=player)
    tables = tables.filter(attended=True, open_seats__gt=0).exclude(id__in=(avoided | left).values("table"))
    for table in tables.order_by("status", "open_seats", "hands_played").values_list("id", flat=True)[:10]:
        if log.load(table).next_deal == "none":
            continue
        try:
            take_seat(table, player.id, asker.client)
        except Refusal:
            continue  # someone was quicker
        return table
    return open_for_people(asker, rules or Rules(), "normal", "public", bots=STAND_IN)
