"""What a player does around a match: doubting the deals, blocking someone, and checking a password."""

import json

import pytest
from playwright.sync_api import expect

from accounts.models import Block, Player
from hearts.rules import Rules
from tests.support.browsers import PHONE, axe_violations
from tests.support.friends import SOUTH, Friends
from tests.support.matches import play_on
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once

KEY = "table.commitments"


def test_a_record_is_held_against_the_head_that_the_browser_saw_at_the_table(server, connect, new_page):
    friends, page = Friends(server, connect, rules=Rules(hands=1)), new_page()

    def kept():
        return json.loads(page.evaluate("(key) => localStorage.getItem(key)", KEY))

    def keep(commitments):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(commitments)])

    def verdict_with(commitments):
        keep(commitments)
        page.get_by_role("button", name="Verify the deals").click()
        return page.locator("#verdict").inner_text()

    older = [{"table": str(number), "head": "0", "dealt": 0} for number in range(500)]
    page.goto(f"{server.url}/offline/")
    keep(older)
    friends.open(TablePage(page))
    seen = {"table": friends.table, "head": friends.state.opened.head, "dealt": 1}
    assert kept() == [*older[1:], seen]

    page.goto("about:blank")
    play_on(friends.table)
    page.goto(f"{server.url}/replays/{friends.table}/")
    honest, rewritten, unseen = map(verdict_with, ([seen], [seen | {"head": "f" * 64}], []))
    assert "is fair" in honest
    assert "matches the one that this browser was shown at the table, after hand 1 was dealt" in honest
    assert "The record fails" in rewritten
    assert "is fair" not in rewritten
    assert "on trust" in unseen

    friends.open(TablePage(page))
    assert kept() == [], "a finished table's head proves nothing"


def test_a_player_is_blocked_and_unblocked_at_the_table_however_long_their_name(server, connect, new_page):
    friends, name = Friends(server, connect), "W" * 20
    pest, own = friends.people[0], friends.people[SOUTH]
    Player.objects.filter(id=pest.id).update(name=name)
    friends.socket(0).send("say", text="You play like a potato")
    table = friends.open(TablePage(new_page(PHONE)))
    page = table.page
    page.locator("#chat-button").click()
    expect(page.locator("#chat-lines")).to_contain_text("potato")
    expect(page.get_by_role("link", name=f"Report {name}")).to_be_in_viewport(ratio=1)

    table.button(f"Block {name}").click()
    expect(table.button(f"Unblock {name}")).to_be_focused()
    expect(page.locator("#chat-lines")).to_be_empty()
    assert Block.objects.filter(player=own.id, blocked=pest.id).exists()
    assert axe_violations(page) == []

    page.reload()
    table.connected()
    page.locator("#chat-button").click()
    table.button(f"Unblock {name}").click()
    expect(table.button(f"Block {name}")).to_be_visible()
    assert not Block.objects.filter(player=own.id).exists()


def test_a_password_can_be_looked_at_and_is_sent_hidden(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/accounts/signup/")
    page.get_by_label("Username").fill("Careful Typist")
    page.get_by_label("Password").fill("purple moon 91")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "password")
