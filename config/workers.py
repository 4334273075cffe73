"""Celery's worker and beat, as processes of their own or as threads of `play`."""

from celery.beat import Scheduler, Service
from celery.worker import WorkController
from celery.worker.consumer import Consumer

from bots.levels import warm_up
from games.celery import app, enqueue


class _PromptConsumer(Consumer):
    def ensure_connected(self, conn):  # type: ignore[no-untyped-def]
        # Celery's own back-off grows to 32 s, which tables would sit through after Redis is back.
        return conn.ensure_connection(max_retries=None, interval_start=0.5, interval_step=0)


def run_worker() -> None:
    app.loader.init_worker()
    warm_up()
    WorkController(
        app=app, concurrency=1, consumer_cls=_PromptConsumer, without_gossip=True, without_mingle=True
    ).start()


def run_beat() -> None:
    app.loader.import_default_modules()
    enqueue("games.tasks.record_pulse")  # beat would wait a whole period first
    Service(app, max_interval=1, scheduler_cls=Scheduler).start()
