"""Screening for fair play. The worker also plays the bots' turns, so its task only wakes a thread."""

import logging
from threading import Lock, Thread

from django.db import connection

from games.celery import app
from hearts.refusal import Refusal
from moderation.fair_play.screening import screen, waiting

logger = logging.getLogger(__name__)

EVERY = 300  # seconds
BATCH = 500

_busy = Lock()


@app.task
def screen_matches() -> None:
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


app.add_periodic_task(EVERY, screen_matches.s(), expires=EVERY)
