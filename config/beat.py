"""Celery's beat, as a process of its own or as a thread of `play`."""

import time

import celery.events  # noqa: F401 (the worker's thread and beat's would deadlock if both were the first to import it)
from celery.beat import Scheduler, Service

from web.celery import app


class _SteadyScheduler(Scheduler):
    """Queues each task at the start, and then by the monotonic clock.

    Celery's own first waits a whole period, which a household's server may never run for. It also goes by the time of
    day, so it stops when that is set back.
    """

    def setup_schedule(self) -> None:
        self.merge_inplace(app.conf.beat_schedule)
        self._next_runs = dict.fromkeys(self.schedule, time.monotonic())

    def tick(self, *_: object, **__: object) -> float:
        """Returns the seconds until a task is next due."""
        for name, entry in self.schedule.items():
            if self._next_runs[name] <= time.monotonic():
                self.apply_entry(entry, producer=self.producer)
                self._next_runs[name] = time.monotonic() + entry.schedule.seconds
        return min(self._next_runs.values()) - time.monotonic()


def run_beat() -> None:
    app.loader.import_default_modules()
    Service(app, scheduler_cls=_SteadyScheduler).start()
