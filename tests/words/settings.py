"""For a test server's `--settings`, which reaches the processes that it starts too."""

import json
import os

from config.settings import *  # noqa: F403

globals().update(json.loads(os.environ["MORE_SETTINGS"]))
