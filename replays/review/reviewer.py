"""The process that reviews hands for a web server: a line of JSON in, a line of JSON out.

A thread would hold Python's lock against the tables. A process of low priority gets only the time that they leave.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock

import msgspec

from hearts.refusal import Refusal
from replays.review.judging import HandToJudge, review_hand

NICENESS = 10


class Reviewer:
    """Started by the first hand, and again after a failure. It ends with its input, and so with the server."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._turn = Lock()

    def review(self, hand: HandToJudge) -> bytes:
        """A `HandReview` as JSON. Threads take turns, a hand at a time."""
        request = msgspec.json.encode(hand) + b"\n"
        with self._turn:
            if answer := self._ask(request) or self._ask(request):
                return answer
        raise Refusal("unavailable", "The review could not be made. Try again in a moment.")

    def _ask(self, request: bytes) -> bytes:
        if self.process is None:
            command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
            self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):
            self.process.stdin.write(request)
            self.process.stdin.flush()
            if (answer := self.process.stdout.readline()).endswith(b"\n"):
                return answer
        self.process.kill()
        self.process.communicate()
        self.process = None
        return b""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(NICENESS)
    for line in sys.stdin.buffer:
        review = review_hand(msgspec.json.decode(line, type=HandToJudge))
        sys.stdout.buffer.write(msgspec.json.encode(review) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
