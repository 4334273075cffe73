from web.celery import app, enqueue

__all__ = ["app", "enqueue"]
