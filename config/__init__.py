"""Settings, URLs, and the ASGI and Celery apps."""

# Django loads this package before any app, so the Celery app is there when their tasks are declared.
from config import celery as celery
