"""The process that reviews hands, so that no page waits for the GIL: a line of JSON in, a line of JSON out."""

import subprocess
from contextlib import suppress
from threading import Lock

import msgspec

from hearts.refusal import Refusal
from review.judging import HandToJudge, judge_hand
from web.processes import start_module, take_pipes


class Reviewer:
    """Started by the first hand, and again after a failure. It ends with its input, and so with the server."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._turn = Lock()

    def review(self, hand: HandToJudge) -> bytes:
        """A `JudgedHand` as JSON. Threads take turns, a hand at a time."""
        request = msgspec.json.encode(hand) + b"\n"
        with self._turn:
            if answer := self._ask(request) or self._ask(request):
                return answer
        raise Refusal("unavailable", "The review could not be made. Try again in a moment.")

    def _ask(self, request: bytes) -> bytes:
        if self.process is None:
            self.process = start_module(__name__)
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
    hands, reviews = take_pipes()
    with suppress(BrokenPipeError), reviews:
        for line in hands:
            reviews.write(msgspec.json.encode(judge_hand(msgspec.json.decode(line, type=HandToJudge))) + b"\n")
            reviews.flush()


if __name__ == "__main__":
    main()
