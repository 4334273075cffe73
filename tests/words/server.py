"""`manage.py`, with more settings: a JSON object, as the first argument. No operator needs that."""

import json
import sys

from config import settings
from server.cli import main

if __name__ == "__main__":
    vars(settings).update(json.loads(sys.argv.pop(1)))
    main()
