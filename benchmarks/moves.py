"""CPU per move, summed over every server process, beside boardgame.io playing the same game in the same run.

Four scripted people a table answer at once, for whole matches to 100. Both sides keep each move in the same
PostgreSQL with fsync on. Set-up and the proxy are left out on both, and each first plays a round to warm up.
"""

import argparse
import asyncio
import os
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import uvloop

from benchmarks.crowd import Scripted, people_at
from benchmarks.stage import cpu_seconds, serving, staged
from hearts.rules import Rules
from tests.support.services import Process, find_program, free_port

PEER = Path(__file__).with_name("peer")


async def play_ours(server, urls, tables, seats_of_people=4, rules=None):
    """CPU milliseconds a move: over the whole run, and over each third of the moves before a match ends."""
    from tests.support.matches import open_match

    go, crowd = asyncio.Event(), []

    class Waiting(Scripted):
        async def consider(self, delay=0):
            await go.wait()
            await super().consider(delay)

    for _ in range(tables):
        people = people_at(seats_of_people)
        seats = [player for player, _ in people] + ["master"] * (4 - seats_of_people)
        table = open_match("private", seats, rules or Rules(), seed=os.urandom(8))
        crowd += [Waiting(urls, table, cookie, seed=player) for player, cookie in people]
    playing = asyncio.gather(*(person.run() for person in crowd))
    while not all(person.syncs for person in crowd):
        await asyncio.sleep(0.1)
    samples = [(0, cpu_seconds(serving(server)))]
    all_playing = samples.copy()
    go.set()
    while not playing.done():
        await asyncio.wait([playing], timeout=0.5)
        samples.append((sum(person.moves for person in crowd), cpu_seconds(serving(server))))
        if not any(person.over for person in crowd):
            all_playing.append(samples[-1])
    playing.result()
    marks = [min(all_playing, key=lambda sample: abs(sample[0] - all_playing[-1][0] * third / 3)) for third in range(4)]
    thirds = [1000 * (b[1] - a[1]) / max(b[0] - a[0], 1) for a, b in pairwise(marks)]
    return 1000 * (samples[-1][1] - samples[0][1]) / samples[-1][0], thirds


def play_peer(postgres, updates, tables, stored):
    port, node = free_port(), find_program("node")
    command = [node, "server.js", port, updates, *([postgres.new_database()] if stored else [])]
    peer = Process(command, os.devnull, port=port, cwd=PEER, env=os.environ | {"NODE_ENV": "production"}).start()
    try:
        for count in (2, tables):
            players = [node, "players.js", str(port), updates, str(count)]
            with subprocess.Popen(players, cwd=PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as crowd:
                assert crowd.stdout.readline() == "seated\n"
                counted = [peer, postgres] if stored else [peer]
                before = cpu_seconds(counted)
                moves = int(crowd.communicate("go\n", timeout=600)[0])
                cost = 1000 * (cpu_seconds(counted) - before) / moves
    finally:
        peer.stop()
    return cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    tables = options.tables
    with staged("cluster", without=("worker-2", "web-2")) as server:
        uvloop.run(play_ours(server, server.urls, 2))
        started = time.monotonic()
        ours, _ = uvloop.run(play_ours(server, server.urls, tables))
        print(f"Moonshot Hearts: {ours:.2f} ms a move ({tables} tables, {time.monotonic() - started:.1f} s)")
        _, thirds = uvloop.run(play_ours(server, server.urls, tables, rules=Rules(hands=16)))
        print("  by thirds of a 16-hand match:", ", ".join(f"{cost:.2f}" for cost in thirds))
        with_bots, _ = uvloop.run(play_ours(server, server.urls, tables, seats_of_people=1))
        print(f"  one person and three master bots through Celery: {with_bots / 4:.2f} ms a move")
        if options.ours_only:
            return
        server.stop()
        if not (PEER / "node_modules").exists():
            subprocess.run([find_program("npm"), "ci", "--silent"], cwd=PEER, check=True)
        costs = {}
        for stored in (False, True):
            for updates in ("whole", "delta"):
                costs[stored, updates] = cost = play_peer(server.postgres, updates, tables, stored)
                store = "bgio-postgres" if stored else "in memory"
                print(f"boardgame.io, {store}, {updates} updates: {cost:.2f} ms a move")
    print(f"ratio to boardgame.io: {min(costs[True, 'whole'], costs[True, 'delta']) / ours:.2f}")


if __name__ == "__main__":
    main()
