"""Tables as the API shows them. The caller chooses the rows, from `replays.access`."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec.structs import asdict

from games.models import Sitting, Table
from hearts.cards import SEAT_NAMES
from hearts.notation import format_record
from hearts.refusal import Refusal
from replays.access import timeline_for
from replays.api.shapes import FullGame, Game, HandResult, Seat
from replays.exchange.records import record_of
from replays.models import SavedImport
from replays.timeline import Timeline, bot_name

BATCH = 50


def played_by(tables: QuerySet[Table], player: int) -> QuerySet[Table]:
    return tables.filter(id__in=Sitting.objects.filter(player_id=player).exclude(role="waiting").values("table"))


def games_before(tables: QuerySet[Table], before: str | None, count: int) -> list[Game]:
    """Newest first, from the game after the one called `before`. Later games never shift a page."""
    if before is not None:
        last = Table.objects.filter(id=before).first()
        if last is None:
            raise Refusal("no_table", "There is no game with the id given as 'before'.")
        tables = tables.filter(Q(opened_at__lt=last.opened_at) | Q(id__lt=last.id), opened_at__lte=last.opened_at)
    return _games(list(tables.order_by("-opened_at", "-id")[:count]))


def full_game(table: str, viewer: int | None) -> FullGame:
    timeline = timeline_for(table, viewer)
    return _with_hands(_games([Table.objects.get(id=table)])[0], timeline)


def full_games(tables: QuerySet[Table], viewer: int | None, before: str | None = None) -> Iterator[FullGame]:
    """All of them, a few rows at a time, but for any that the viewer may not replay yet."""
    while games := games_before(tables, before, BATCH):
        for game in games:
            try:
                yield _with_hands(game, timeline_for(game.id, viewer))
            except Refusal:
                continue
        before = games[-1].id


def _with_hands(game: Game, timeline: Timeline) -> FullGame:
    hands = [HandResult(one.number, one.hand.direction, one.scores, one.totals, one.moon) for one in timeline.hands]
    return FullGame(**asdict(game), hands=hands, notation=format_record(record_of(timeline)) if hands else "")


def _games(tables: Sequence[Table]) -> list[Game]:
    imports = SavedImport.objects.filter(table__in=[table.id for table in tables if table.kind == "imported"])
    names = dict(imports.values_list("table", "names"))
    seats = {
        table.id: [Seat(name, None, None, False) for name in names.get(table.id) or SEAT_NAMES] for table in tables
    }
    sittings = Sitting.objects.filter(table__in=list(seats), role=Sitting.Role.SEATED)
    for table, seat, player, name, level, won in sittings.values_list(
        "table", "seat", "player", "player__name", "level", "won"
    ):
        seats[table][seat] = Seat(name, player, None, won) if player else Seat(bot_name(level), None, level, won)
    return [
        Game(
            id=table.id,
            kind=table.kind,
            rules=table.rules_text,
            status=table.status,
            voided=table.voided,
            opened_at=table.opened_at,
            ended_at=table.ended_at,
            hands_played=table.hands_played,
            seats=seats[table.id],
            totals=tuple(table.totals),
            replay=reverse("replay", args=[table.id]),
        )
        for table in tables
    ]
