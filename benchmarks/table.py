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

# Where to tap next, once the page asks. Playwright's own waiting would be counted as the page's work.
_NEXT_TAP = """() => new Promise((found) => {
    const one = (selector) => document.querySelector(selector);
    const look = () => {
        const { ask } = one("#table").dataset;
        const target = ask === "ready" ? one("#next-hand")
            : ask === "pass" ? one('#action[aria-disabled="false"]') ?? one('[data-card][aria-pressed="false"]')
            : ask === "play" && one('[data-card][aria-disabled="false"]');
        if (!target) return setTimeout(look, 400);
        const { x, y, width, height } = target.getBoundingClientRect();
        found([ask, x + width / 2, y + height / 2]);
    };
    setTimeout(look, 400);
})"""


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


def play_with_animation(browser: Browser, table: TablePage, slowdown: float) -> None:
    """Tap through a whole hand, its score sheet and the next deal."""
    page = table.page
    page.evaluate(_WATCH_TAPS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
    asks: list[str] = []
    while not ("ready" in asks and asks[-1] == "pass"):
        ask, x, y = page.evaluate(_NEXT_TAP)
        page.touchscreen.tap(x, y)
        asks.append(ask)
    costs = frame_costs(json.loads(browser.stop_tracing())["traceEvents"])
    taps = page.evaluate("taps")
    print(f"With the CPU slowed {slowdown:g} times, on a 375 px screen:")
    print(f"  a tapped card is moving by frame {max(tap['frames'] for tap in taps)} at the latest", end="")
    print(f" ({len(taps)} taps; median {statistics.median(tap['script'] for tap in taps):.1f} ms of script)")
    cuts, slow = statistics.quantiles(costs, n=100), sum(cost >= FRAME for cost in costs)
    print(f"  main thread per frame: median {cuts[49]:.1f} ms, 99th centile {cuts[98]:.1f}, worst {max(costs):.1f}")
    print(f"  {slow} of {len(costs)} frames took {FRAME} ms or more")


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
    parser.add_argument("--slowdown", type=float, default=4, help="of the CPU (default: %(default)s)")
    slowdown = parser.parse_args().slowdown
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start()
        try:
            browser = browsers.launch(playwright)
            play_with_animation(browser, first_visit(browser, server), slowdown)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
