from typing import Any

from django.core.management import BaseCommand, CommandParser

from server.serving import require_free_port, require_weights, serve


class Command(BaseCommand):
    help = "Run one web process of a cluster. Workers and beat run apart; for everything in one process, use play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--behind-proxy", action="store_true", help="take whatever connects for the proxy, so let nothing else"
        )

    def handle(self, *, host: str, port: int, behind_proxy: bool, **options: Any) -> None:
        require_free_port(host, port)
        require_weights()
        serve(host, port, behind_proxy=behind_proxy)
