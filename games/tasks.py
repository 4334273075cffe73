import time

from games import bot_turns
from games.models import Pulse
from web.celery import app

WORKER_PULSE = 5  # seconds


@app.task
def play_bots(table: str) -> None:
    bot_turns.play_quick_moves(table)


@app.task
def play_slow_bot(table: str) -> None:
    bot_turns.play_slow_move(table)


@app.task
def record_pulse() -> None:
    """Proves that beat, the broker and a worker all work."""
    now = time.time()
    Pulse.objects.update_or_create(
        name="worker", defaults={"seen": now}, create_defaults={"seen": now, "up_since": now}
    )


app.add_periodic_task(WORKER_PULSE, record_pulse.s(), expires=WORKER_PULSE)
