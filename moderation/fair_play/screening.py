"""Having the engine go through finished matches."""

import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.embargo import embargoed_until, unspoiled
from games.following import Follower
from games.models import Table
from hearts.refusal import Refusal
from hearts.table.policy import kinds_where
from moderation.fair_play import figures
from moderation.fair_play.evidence import findings
from moderation.models import Occasion, Sample, Screening
from replays.access import timeline_for
from replays.reviewing.serving import review_hands

SCREENED_KINDS = kinds_where(lambda policy: policy.screened)
EVERY = 300  # seconds


def unscreened() -> QuerySet[Table]:
    return Table.objects.filter(kind__in=SCREENED_KINDS, status="finished", screening=None)


def waiting() -> QuerySet[Table]:
    """Those that can be screened now, newest first."""
    return unscreened().filter(unspoiled(None)).order_by("-opened_at")


def _screen_or_postpone(table: str) -> float | None:
    if until := embargoed_until(table):
        return until.timestamp()
    try:
        screen(table)
    except Refusal:  # the engine is busy, and people's own reviews come first
        return time.time() + EVERY
    return None


SCREENER = Follower("screening", unscreened, _screen_or_postpone, batch=500)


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
