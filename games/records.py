"""Reading a record that is named on the command line."""

import sys
from pathlib import Path

from django.core.management import CommandError

from hearts.notation import MAX_BYTES, Record, decode_text, parse_record
from hearts.refusal import Refusal
from words.saying import in_english


def read_record(path: str) -> Record:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return parse_record(decode_text(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(in_english(refusal.message)) from None
