"""`moonshot-hearts COMMAND`, which is `manage.py COMMAND`."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from config import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print(f"Moonshot Hearts {__version__}")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        execute_from_command_line([Path(sys.argv[0]).name, *sys.argv[1:]])
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"The database is not ready ({reason}). If it is new or just upgraded, run the migrate command.")
