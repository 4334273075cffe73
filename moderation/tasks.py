"""Moderation's periodic chores."""

import logging
from threading import Lock, Thread

from django.db import connection
from django.utils import timezone

from hearts.refusal import Refusal
from moderation import erasing
from moderation.fair_play.screening import screen, waiting
from web.celery import app

logger = logging.getLogger(__name__)

EVERY = 300  # seconds
BATCH = 500

_busy = Lock()


@app.task
def lapse_cases() -> None:
    erasing.lapse_cases(timezone.now())


@app.task
def screen_matches() -> None:
    """Screening has a thread of its own, or it would hold up the other chores, such as rating matches."""
    if _busy.acquire(blocking=False):
        Thread(target=_screen_waiting, name="screening", daemon=True).start()


def _screen_waiting() -> None:
    """Mostly this waits for the review's own process, which has a low priority."""
    try:
        for table in waiting().values_list("id", flat=True)[:BATCH]:
            screen(table)
    except Refusal:
        pass  # people's own reviews come first
    except Exception:
        logger.exception("Could not screen a match")
    finally:
        _busy.release()
        connection.close()


app.add_periodic_task(EVERY, lapse_cases.s(), expires=EVERY)
app.add_periodic_task(EVERY, screen_matches.s(), expires=EVERY)
