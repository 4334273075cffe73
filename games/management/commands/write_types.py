from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

import web
from games.live.typescript import declarations

TYPES = Path(web.__file__).with_name("static") / "table" / "protocol.d.ts"


class Command(BaseCommand):
    help = "Write the browser's types from the socket protocol's structs."

    def handle(self, **options: Any) -> None:
        TYPES.write_text(declarations())
