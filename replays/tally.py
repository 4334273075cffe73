"""Keeping the results, careers and notable hands in step with the log."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet, Sum
from tqdm import tqdm

from accounts.models import Player
from games import log
from games.models import Sitting, Table
from hearts.table.apply import fold
from replays.models import Career, Figures, NotableHand, Result, Tallied
from replays.results import counts, notable_hands, results_of
from replays.timeline import Timeline

FIGURES = tuple(field.name for field in Figures._meta.fields)


def tally(table: str) -> None:
    """Writes a table's rows afresh, so a late or repeated call does no harm. One that is not over has none."""
    state = log.load(table)
    if not state.over:
        return
    entries = log.read(table)[: state.seq]
    with transaction.atomic():
        _lock(Sitting.objects.filter(table_id=table).values_list("player", flat=True))
        timeline = Timeline.of(table, entries, state)
        # Another worker may have seen a void that came after this one read the log.
        if not Tallied.objects.filter(table_id=table, voided=True).exists():
            _write(timeline)
            _add_up(
                Result.objects.filter(kind=timeline.kind), Career.objects.filter(kind=timeline.kind), _people(timeline)
            )


def untallied(ended_since: datetime | None) -> list[QuerySet[Table]]:
    """The tables that are owed a tally: those that have ended, and those voided since theirs."""
    ended = Table.objects.filter(ended_at__gte=ended_since) if ended_since else Table.objects.exclude(ended_at=None)
    return [ended.filter(tallied=None), Table.objects.filter(voided=True, tallied__voided=False)]


def hand_over(guest: int, player: int) -> None:
    _lock([player])
    Result.objects.filter(player_id=guest).update(player_id=player)
    NotableHand.objects.filter(player_id=guest).update(player_id=player)
    _add_up(Result.objects.all(), Career.objects.all(), [guest, player])


def rebuild() -> None:
    for model in (Tallied, Result, NotableHand, Career):
        model.objects.all().delete()
    tables = list(Table.objects.exclude(ended_at=None).values_list("id", flat=True))
    for table in tqdm(tables, unit=" results", disable=None):
        entries = log.read(table)
        _write(Timeline.of(table, entries, fold(entries)))
    Career.objects.bulk_create(_careers(Result.objects.all()), batch_size=1000)


def _lock(players: Iterable[int]) -> None:
    """Two workers must not add up one player's results at once."""
    list(Player.objects.filter(id__in=players).select_for_update(no_key=True).order_by("id").values_list("id"))


def _people(timeline: Timeline) -> list[int]:
    return [sitter.player for sitter in timeline.players.values() if sitter.player]


def _write(timeline: Timeline) -> None:
    Tallied.objects.update_or_create(table_id=timeline.table, defaults={"voided": timeline.voided})
    Result.objects.filter(table_id=timeline.table).delete()
    NotableHand.objects.filter(table_id=timeline.table).delete()
    if counts(timeline):
        Result.objects.bulk_create(results_of(timeline))
        NotableHand.objects.bulk_create(notable_hands(timeline))


def _add_up(results: QuerySet[Result], careers: QuerySet[Career], players: list[int]) -> None:
    careers.filter(player__in=players).delete()
    Career.objects.bulk_create(_careers(results.filter(player__in=players)))


def _careers(results: QuerySet[Result]) -> list[Career]:
    rows = results.values_list("player", "kind").annotate(*[Sum(name) for name in FIGURES])
    return [
        Career(player_id=player, kind=kind, **dict(zip(FIGURES, sums, strict=True))) for player, kind, *sums in rows
    ]
