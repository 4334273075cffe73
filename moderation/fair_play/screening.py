"""Having the engine go through finished matches."""

from contextlib import suppress

from daily.secrecy import unspoiled
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.models import Table
from moderation.fair_play import figures
from moderation.fair_play.evidence import findings
from moderation.models import Occasion, Sample, Screening
from replays.access import timeline_for
from replays.reviewing.serving import review_hands

SCREENED_KINDS = ("ranked", "public", "daily")


def waiting() -> QuerySet[Table]:
    """Newest first. A daily deal waits for its day to end."""
    finished = Table.objects.filter(unspoiled(None), kind__in=SCREENED_KINDS, status="finished")
    return finished.filter(screening=None).order_by("-opened_at")


def screen(table: str) -> None:
    hands = timeline_for(table, None).hands
    found = findings(hands, review_hands(hands))
    # Another worker may have been quicker.
    with suppress(IntegrityError), transaction.atomic():
        screening = Screening.objects.create(table_id=table)
        players = list(Player.objects.filter(id__in=found, deleted=False).values_list("id", flat=True))
        for player in players:
            own = found[player]
            sample = Sample.objects.create(
                screening=screening,
                player_id=player,
                seat=own.seat,
                company=len(players) - 1,
                choices=own.choices,
                agreed=own.agreed,
            )
            Occasion.objects.bulk_create(
                Occasion(
                    sample=sample,
                    spared_id=spared,
                    hand=decision.hand,
                    played=decision.played,
                    card=decision.cards[0],
                    best=decision.best[0],
                    points=points,
                )
                for decision, spared, points in own.occasions
            )
        figures.refresh(players, players)
