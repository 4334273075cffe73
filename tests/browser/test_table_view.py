"""The browser's reducer, held against the server's state."""

import random

import msgspec
import pytest

from hearts.rules import PRESETS
from hearts.table import commands as c
from hearts.table.decide import decide, decide_opening
from hearts.table.secrecy import visible
from tests.support.matches import next_command
from tests.support.servers import ROOT

COMPARE = """async (cases) => {
    const { fold } = await import("/table/view.js");
    const { log, checks } = JSON.parse(cases);
    return checks.map((digest) => {
        const view = fold(digest.map((seq) => log[seq - 1]));
        const whole = fold(log.slice(0, view.seq));
        const { held, counts } = view.hand && !view.hand.ended ? view.hand : {};
        const same = JSON.stringify(view) === JSON.stringify(whole);
        return [same, view.totals, held?.map((cards) => cards.toSorted()), counts];
    });
}"""


def eventful_match(preset, seed):
    """Its whole log, and the state after each command."""
    chance = random.Random(seed)
    rules = msgspec.structs.replace(PRESETS[preset], hands=5)
    draft = decide_opening(c.Open(kind="private", rules=rules, seats=(1, 2, "casual", 3), secret="5e" * 32), 0)
    entries, states = list(draft.entries), [draft.state]
    upsets = {
        20: (c.Leave(), 2),
        30: (c.Sit(2), 4),
        31: (c.Leave(), 4),
        32: (c.Sit(), 6),
        33: (c.Merge(6, 7), None),
        34: (c.Leave(), 7),
        35: (c.Sit(2), 4),
        70: (c.Pause(), None),
        71: (c.Resume(), None),
        90: (c.Merge(3, 5), None),
    }
    while not (state := states[-1]).over:
        upset = upsets.get(len(states)) or ((c.Tick(), None) if chance.random() < 0.1 else None)
        command, player = upset or next_command(
            state, lambda view, level: tuple(chance.sample(view.legal, 3 if view.ask == "pass" else 1))
        )
        if state.stopped:
            command, player = c.Return(), 1
        draft = decide(state, command, 100 * len(states), player)
        entries += draft.entries
        states.append(draft.state)
    return entries, states


@pytest.mark.parametrize(("preset", "seat"), [("standard", 0), ("omnibus-free", 3), ("black-maria", None)])
def test_a_digest_folds_to_the_same_view_as_the_whole_log(new_page, preset, seat):
    page = new_page()
    page.route("**/*.js", lambda route: route.fulfill(path=ROOT / "web/static" / route.request.url.split("/", 3)[3]))
    page.route("http://localhost/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("http://localhost/")
    entries, states = eventful_match(preset, seed=1)
    cases = {
        "log": [visible(entry, seat) for entry in entries],
        "checks": [[entry.seq for entry in state.digest] for state in states],
    }

    views = page.evaluate(COMPARE, msgspec.json.encode(cases).decode())

    assert len(states[-1].digest) < len(entries) / 2
    for state, (same, totals, held, counts) in zip(states, views, strict=True):
        assert same
        assert tuple(totals) == state.totals
        if state.hand:
            assert counts == [len(cards) for cards in state.hand.held]
            assert held == [sorted(cards) if other == seat else [] for other, cards in enumerate(state.hand.held)]
