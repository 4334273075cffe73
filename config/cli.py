"""`moonshot-hearts COMMAND`, which is `manage.py COMMAND`."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    execute_from_command_line([Path(sys.argv[0]).name, *sys.argv[1:]])
