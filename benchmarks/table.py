"""The table in Chromium: what a first visit transfers, how soon a tapped card moves, and what animation costs."""

import argparse
import json
import statistics
import tempfile
from bisect import bisect_right
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from tests.support import browsers
from tests.support.servers import Server
from tests.support.table_page import TablePage

SLOWDOWN = 4
FRAME = 16  # milliseconds

# Counts the frames from the tap that plays a card until that card's transition has begun.
_WATCH_TAPS = """() => {
    window.taps = [];
    addEventListener("click", ({ target }) => {
        const card = target.closest('[data-mark~="raised"]');
        if (!card) return;
        const start = performance.now();
        addEventListener("click", () => {
            const tap = { script: performance.now() - start, frames: 0 };
            const look = () => {
                tap.frames++;
                const moving = card.getAnimations().some((motion) => motion.transitionProperty === "transform");
                if (moving) taps.push(tap);
                else requestAnimationFrame(look);
            };
            requestAnimationFrame(look);
        }, { once: true });
    }, true);
    // A frame at every tick of the display, so that the trace can be cut into frames.
    const tick = () => requestAnimationFrame(tick);
    tick();
}"""


def first_visit(browser: Browser, server: Server) -> TablePage:
    """From the home page to a hand that can be played, with an empty cache."""
    page = browser.new_context(**browsers.PHONE, service_workers="block").new_page()
    table, devtools = TablePage(page), page.context.new_cdp_session(page)
    hosts: Counter[str] = Counter()
    sizes: list[float] = []
    devtools.on("Network.requestWillBeSent", lambda event: hosts.update([urlsplit(event["request"]["url"]).netloc]))
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.send("Network.enable")
    page.goto(server.url, wait_until="networkidle")
    home = sum(sizes)
    table.button("Play now").click()
    table.asked("pass")
    frames = sum(len(json.dumps(frame, separators=(",", ":"))) for frame in table.frames)
    elsewhere = sum(count for host, count in hosts.items() if host not in ("", urlsplit(server.url).netloc))
    print(f"First visit: {(sum(sizes) + frames) / 1000:.0f} KB with headers, in {len(sizes)} requests", end="")
    print(f" ({home / 1000:.0f} KB of it the home page); {elsewhere} to other hosts")
    devtools.detach()
    return table


def play_with_animation(browser: Browser, table: TablePage, tricks: int) -> None:
    """Tap through a pass and some tricks, then let the rest of the hand, the score sheet and the next deal go by."""
    page = table.page
    page.evaluate(_WATCH_TAPS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
    table.pass_cards()
    for _ in range(tricks):
        if table.asked("play", "ready") == "ready":
            break
        card = table.card(table.choosable()[0])
        card.tap()
        card.tap()
    table.play_until('#table[data-ask="pass"]')
    costs = frame_costs(json.loads(browser.stop_tracing())["traceEvents"])
    taps = page.evaluate("taps")
    print(f"With the CPU slowed {SLOWDOWN} times, on a 375 px screen:")
    print(f"  a tapped card is moving by frame {max(tap['frames'] for tap in taps)} at the latest", end="")
    print(f" ({len(taps)} taps; median {statistics.median(tap['script'] for tap in taps):.1f} ms of script)")
    cuts = statistics.quantiles(costs, n=100)
    print(
        f"  main thread per frame: median {cuts[49]:.1f} ms, 95th centile {cuts[94]:.1f}, 99th {cuts[98]:.1f},", end=""
    )
    print(
        f" worst {max(costs):.1f}; {sum(cost >= FRAME for cost in costs)} of {len(costs)} frames took {FRAME} ms or more"
    )


def frame_costs(events: list[dict[str, Any]]) -> list[float]:
    """The main thread's CPU milliseconds from each frame to the next. Throttling spins, so it is counted."""
    ticks = [event for event in events if event["name"] == "PrePaint"]
    ((thread, _),) = Counter((event["pid"], event["tid"]) for event in ticks).most_common(1)
    own = [event for event in events if (event["pid"], event["tid"]) == thread]
    painted = sorted(event["ts"] for event in own if event["name"] == "FireAnimationFrame")
    tasks = [event for event in own if event["name"] == "ThreadControllerImpl::RunTask" and "tdur" in event]
    ends = sorted(task["ts"] for task in tasks if _holds_one(task, painted))
    costs = [0.0] * (len(ends) + 1)
    for task in tasks:
        costs[bisect_right(ends, task["ts"] - 1)] += task["tdur"] / 1000
    return costs[1:-1]


def _holds_one(task: dict[str, Any], moments: list[float]) -> bool:
    return bisect_right(moments, task["ts"] + task["dur"]) > bisect_right(moments, task["ts"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=8, help="cards to play by tapping (default: %(default)s)")
    taps = parser.parse_args().taps
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = browsers.launch(playwright)
            play_with_animation(browser, first_visit(browser, server), taps)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
