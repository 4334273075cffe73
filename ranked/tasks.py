"""Rating finished matches and refunding void ones, and clearing the queue of those who have gone."""

import time

from games.following import Follower, follow
from ranked import rater
from ranked.models import Ticket
from ranked.queue import LAPSE
from web.celery import app

RATER = follow(Follower("rater", rater.owed, rater.settle))


@app.task
def drop_lapsed_tickets() -> None:
    Ticket.objects.filter(table=None, seen__lt=time.time() - LAPSE).delete()


app.add_periodic_task(LAPSE, drop_lapsed_tickets.s(), expires=LAPSE)
