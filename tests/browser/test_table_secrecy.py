"""Four browsers and a spectator get through a rough match, and none of them is shown a card that it should not know."""

import json
import re
from contextlib import suppress

import httpx
import msgspec
import pytest
from playwright.sync_api import expect

from games import log, writing
from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table import events as e
from hearts.table.commands import Tick
from hearts.table.secrecy import public_prompt
from tests.support import people
from tests.support.hands import bots_command
from tests.support.matches import lowest_cards, open_match
from tests.support.services import wait_until
from tests.support.table_page import BETWEEN_HANDS, OVER, TablePage

SMALL = {"viewport": {"width": 400, "height": 700}}
CARD = re.compile(r"""["'>]([2-9TJQKA][CDHS])["'<]""")
# Notes each face that the board shows, with the position that the page had reached.
NOTE_FACES = """
    const noted = new Set();
    new MutationObserver(() => {
        const seq = Number(document.querySelector("#table")?.dataset.seq);
        const faces = [...document.querySelectorAll("[data-shown]")].map((one) => one.dataset.shown);
        const fresh = faces.filter((card) => !noted.has(card));
        if (document.querySelector("#sheet:not([hidden])")) noted.clear();
        fresh.forEach((card) => noted.add(card));
        if (fresh.length) noteFaces(seq, fresh);
    }).observe(document, { subtree: true, attributeFilter: ["data-shown"] });
"""


class Witness(TablePage):
    """A browser that keeps all that it is sent and all that it shows."""

    def __init__(self, page, name):
        super().__init__(page)
        self.person, self.faces, self.bodies = people.guest(name), [], []
        page.expose_function("noteFaces", lambda seq, cards: self.faces.append((seq, cards)))
        page.add_init_script(NOTE_FACES)
        page.on("requestfinished", self._keep)

    def _keep(self, request):
        if "/static/" not in request.url and (response := request.response()).ok:
            self.bodies.append(response.text())


def knowledge(entries, player):
    """For each seq, the cards of that hand that the player may know by then, from the whole log and no redaction."""
    seat, known, by_seq = None, set(), {}
    for entry in entries:
        match entry.event:
            case e.SeatTaken(seat=taken, player=sitter) if sitter == player:
                seat = taken
            case e.SeatLeft(player=leaver) if leaver == player:
                seat = None
            case e.HandDealt(cards=cards):
                known = set() if seat is None else set(cards[seat])
            case e.PassesExchanged(received=received) if seat is not None:
                known = known | set(received[seat])
            case e.CardPlayed(card=card):
                known = known | {card}
        by_seq[entry.seq] = known
    return by_seq


def check_for_leaks(witness, player, entries, home):
    known = knowledge(entries, player)
    reveals = {entry.event.link: entry.seq for entry in entries if isinstance(entry.event, e.HandEnded)}
    secret, seq = entries[0].event.secret, 1
    for frame in witness.frames:
        for entry in frame.get("entries", ()):
            seq = entry["seq"]
            assert set(CARD.findall(json.dumps(entry))) <= known[seq], entry
        assert set(CARD.findall(json.dumps(frame | {"entries": []}))) <= known[seq], frame
        text = json.dumps(frame)
        assert secret not in text
        assert all(revealed <= seq for link, revealed in reveals.items() if link in text)
    for seq, cards in witness.faces:
        assert set(cards) <= known[seq], (seq, cards)
    shape = json.dumps(msgspec.to_builtins(entries[0].event.rules.shape))
    for body in witness.bodies:
        assert not any(hidden in body for hidden in (secret, *reveals))
        # The home page names some cards, and the table's page the whole deck, the same for everyone.
        assert CARD.findall(body.replace(shape, "")) == (CARD.findall(home) if "Play now" in body else [])
    assert witness.frames
    assert witness.faces
    assert witness.bodies


def runs_out_of_time(match, seat, monkeypatch):
    """If the table waits for this seat alone, skip to its deadline. True once the seat is away."""
    state = log.load(match)
    prompt = public_prompt(state)
    if prompt.deadline and list(prompt.waiting_for) == [seat]:
        with monkeypatch.context() as later:
            later.setattr(writing, "_now", lambda: prompt.deadline + 1)
            if (late := writing.submit(match, Tick())).bot_to_move() is not None:
                with suppress(Refusal):  # the server got there first
                    writing.submit(match, bots_command(late, lowest_cards))
    return state.seats[seat].away


@pytest.mark.once
@pytest.mark.slowest
def test_a_match_survives_a_reload_a_minute_offline_a_quitter_and_a_newcomer(server, new_page, monkeypatch):
    everyone = [Witness(new_page(SMALL), name) for name in ("Ada", "Ben", "Cy", "Dee", "Eve", "Flo")]
    ada, ben, cy, dee, newcomer, spectator = everyone
    match = open_match("private", [ada.person.id, ben.person.id, cy.person.id, None], Rules(hands=2), pace="relaxed")
    ben.page.clock.install()
    for one in everyone:
        one.open(server, match, one.person)
    dee.button("Take a seat").click()
    expect(ada.page.locator("#sitter-3")).to_have_text("Dee")
    ben.autopilot("#last-trick:not([hidden])")
    for one in (ada, cy, dee):
        one.autopilot(BETWEEN_HANDS)
    ada.button("Start the match").click()

    expect(ben.page.locator("#last-trick")).to_be_visible()
    ada.page.reload()
    ada.connected().autopilot(BETWEEN_HANDS)
    dee.button("Leave").click()
    dee.button("Give up my seat").click()
    newcomer.page.locator("#action").get_by_text("Take a seat").dispatch_event("click")
    wait_until(lambda: any(newcomer.person.id in (seat.newcomer, seat.player) for seat in log.load(match).seats))

    # Briefly by the real clock, since Chromium spins a core while a page with a socket is offline.
    ben.page.context.set_offline(True)
    expect(ben.page.locator("#banner")).to_have_text("Reconnecting…")
    wait_until(lambda: runs_out_of_time(match, 1, monkeypatch), 120, every=0.1)
    expect(spectator.plate(1)).to_contain_text("away")
    ben.page.clock.fast_forward(60_000)
    ben.page.context.set_offline(False)
    ben.autopilot()
    expect(spectator.plate(1)).not_to_contain_text("away")
    for one in (newcomer, ada, cy):
        one.autopilot()

    for one in (ada, ben, cy, newcomer, spectator):
        one.page.wait_for_selector(OVER, timeout=120_000)
        assert sorted(one.totals()) == sorted(log.load(match).totals)
    entries = log.read(match, 0)
    last_hand = [entry.event for entry in entries if isinstance(entry.event, e.CardPlayed) and entry.event.hand == 2]
    assert {play.seat for play in last_hand if play.by == "person"} == {0, 1, 2, 3}
    assert log.load(match).people == [one.person.id for one in (ada, ben, cy, newcomer)]
    home = httpx.get(server.url, trust_env=False).text
    for one in everyone:
        check_for_leaks(one, one.person.id, entries, home)
    with pytest.raises(AssertionError):  # the check can tell: a spectator may not see what Ada saw
        check_for_leaks(ada, spectator.person.id, entries, home)
