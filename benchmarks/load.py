"""Many tables at a human pace: time from a move to all four seats, memory a socket, and a mass reconnection.

Each table has four scripted people and moves every 2 s. A table whose match ends is replaced by a new one.
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import time
from collections import defaultdict

import psutil
import uvloop

from benchmarks.crowd import Scripted, people_at
from benchmarks.stage import cpu_seconds, percentile, serving, staged
from hearts.rules import Rules

PACE = 2


class Timed(Scripted):
    sent_at, arrivals, latencies = {}, defaultdict(int), []

    async def send(self, command):
        if command["kind"] == "play":
            self.sent_at[self.table, command["card"]] = time.perf_counter()
        await super().send(command)

    def saw(self, frame):
        super().saw(frame)
        key = (self.table, frame["entries"][0]["event"].get("card"))
        if frame["type"] == "update" and key in self.sent_at:
            self.arrivals[key] += 1
            if self.arrivals[key] == 4:
                del self.arrivals[key]
                self.latencies.append(time.perf_counter() - self.sent_at.pop(key))


def web_memory(server):
    return sum(psutil.Process(web.popen.pid).memory_info().rss for web in server.webs)


async def keep_table(urls, people, crowd):
    from tests.support.matches import open_match

    while True:
        # Matches of different lengths, so that tables keep ending and opening.
        rules = Rules(hands=random.randint(1, 12))
        seats = [player for player, _ in people]
        table = await asyncio.to_thread(open_match, "private", seats, rules, os.urandom(8), pace="relaxed")
        seated = [
            Timed(urls, table, cookie, lambda: PACE * random.uniform(0.5, 1.5), player) for player, cookie in people
        ]
        crowd.update(seated)
        await asyncio.gather(*(person.run() for person in seated))
        crowd.difference_update(seated)


async def measure(server, seconds):
    Timed.latencies.clear()
    before, own, start = cpu_seconds(serving(server)), time.process_time(), time.monotonic()
    await asyncio.sleep(seconds)
    elapsed, found = time.monotonic() - start, [1000 * latency for latency in Timed.latencies]
    print(
        f"{len(found) / elapsed:4.0f} cards/s  "
        f"p50 {percentile(found, 0.5):5.1f} ms  p99 {percentile(found, 0.99):6.1f} ms  "
        f"server {(cpu_seconds(serving(server)) - before) / elapsed:.2f} cores  "
        f"generator {(time.process_time() - own) / elapsed:.2f} cores  web memory {web_memory(server) / 2**20:.0f} MB",
        flush=True,
    )


async def reconnect_everyone(crowd):
    syncs, start = {person: person.syncs for person in crowd}, time.monotonic()
    for person in crowd:
        if person.socket:
            person.socket.transport.abort()
    while any(person.syncs == count and not person.over for person, count in syncs.items()):
        await asyncio.sleep(0.1)
    print(f"all {len(syncs)} sockets dropped at once were back in {time.monotonic() - start:.1f} s")


async def run(server, options):
    everyone, crowd = people_at(4 * options.tables), set()
    async with asyncio.TaskGroup() as group:
        tables = []
        for number in range(options.tables):
            tables.append(group.create_task(keep_table(server.urls, everyone[4 * number :][:4], crowd)))
            await asyncio.sleep(0.02)
            if number == 20:
                await asyncio.sleep(5)
                base, base_sockets = web_memory(server), len(crowd)
        await asyncio.sleep(10)
        for _ in range(max(1, options.seconds // 60)):
            await measure(server, min(60, options.seconds))
        per_socket = (web_memory(server) - base) / (len(crowd) - base_sockets) / 1024
        print(f"{len(crowd)} sockets, {per_socket:.0f} KB each, their tables' state included")
        await reconnect_everyone(crowd)
        Timed.sent_at.clear()
        Timed.arrivals.clear()
        await measure(server, 10)
        for table in tables:
            table.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setup", choices=["cluster", "play"], default="cluster")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60, help="1200 for the soak")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.set_threshold(100_000)  # the generator's own pauses would count as the server's
    with staged(options.setup) as server:
        uvloop.run(run(server, options))
        if errors := server.errors():
            raise SystemExit(f"The server logged {len(errors)} errors, the first: {errors[0]}")


if __name__ == "__main__":
    main()
