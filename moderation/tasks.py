"""Moderation's periodic chores."""

import logging
import time
from threading import Lock, Thread

from django.db import connection
from django.utils import timezone

from moderation import erasing
from moderation.fair_play.screening import EVERY, SCREENER
from web.celery import app

logger = logging.getLogger(__name__)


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
        SCREENER.catch_up(time.time())
    except Exception:
        logger.exception("Could not screen matches")
    finally:
        _busy.release()
        connection.close()


app.add_periodic_task(EVERY, lapse_cases.s(), expires=EVERY)
app.add_periodic_task(EVERY, screen_matches.s(), expires=EVERY)
