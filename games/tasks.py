import time

from bots.levels import choose
from games.models import Pulse
from games.writing import submit
from hearts.table.commands import PlayBots
from web.celery import app

WORKER_PULSE = 5  # seconds


@app.task
def play_bots(table: str) -> None:
    """Plays whatever falls to bots at the table as it stands now, so a late or repeated task does no harm."""
    submit(table, PlayBots(choose))


@app.task
def record_pulse() -> None:
    """Proves that beat, the broker and a worker all work."""
    now = time.time()
    Pulse.objects.update_or_create(
        name="worker", defaults={"seen": now}, create_defaults={"seen": now, "up_since": now}
    )


app.add_periodic_task(WORKER_PULSE, record_pulse.s(), expires=WORKER_PULSE)
