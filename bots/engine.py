"""Our bots as an engine that speaks the line protocol on standard input and output."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

import msgspec

from bots.levels import choose, warm_up
from bots.protocol import MAX_REQUEST_BYTES, Reply, read_request
from hearts.levels import LEVELS, Level
from hearts.refusal import Refusal
from words.saying import in_english


def serve(requests: BinaryIO, replies: BinaryIO, level: Level) -> None:
    """Answer each line until the input ends. A bad request gets {"error": ...}, and the next is read as usual."""
    for line in _lines(requests):
        try:
            reply = msgspec.json.encode(Reply(choose(read_request(line), level)))
        except Refusal as refusal:
            reply = msgspec.json.encode({"error": in_english(refusal.message)})
        replies.write(reply + b"\n")
        replies.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank, each cut off just past the limit."""
    while line := stream.readline(MAX_REQUEST_BYTES + 1):
        if not line.isspace() or len(line) > MAX_REQUEST_BYTES:
            yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_REQUEST_BYTES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bots.engine", description=__doc__)
    parser.add_argument("--level", type=str.lower, choices=LEVELS, default="master", help="default: master")
    level = parser.parse_args().level
    try:
        warm_up()
    except Refusal as refusal:
        sys.exit(in_english(refusal.message))
    with suppress(KeyboardInterrupt):
        serve(sys.stdin.buffer, sys.stdout.buffer, level)


if __name__ == "__main__":
    main()
