import atexit

from django.apps import AppConfig
from django.db import connection


class ServerConfig(AppConfig):
    name = "server"

    def ready(self) -> None:
        if connection.vendor == "postgresql":
            # Left to the garbage collector, the pool waits 20 s for threads that the exiting Python has frozen.
            atexit.register(connection.close_pool)  # type: ignore[attr-defined]
