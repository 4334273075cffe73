"""A seat that changes hands, in the replay and at the table."""

import pytest
from playwright.sync_api import expect

from tests.replays.games import handed_over
from tests.support.browsers import PHONE, axe_violations
from tests.support.people import account


@pytest.mark.once
def test_a_newcomer_is_shown_her_own_play_and_not_that_of_those_before_her(server, new_page):
    bob, carol, ann = account(), account(), account()
    table, page = handed_over(bob, carol, ann), new_page(PHONE)
    first, last = bob.player.name, carol.player.name
    carol.sign_in(page.context, server)
    page.goto(f"{server.url}/replays/{table}/")
    expect(page.locator("#costliest-title")).to_have_text("Your costliest decisions")
    expect(page.locator("#costliest > ol").first.locator("strong").first).to_contain_text("Hand 4")
    expect(page.locator("#costliest h4")).to_have_text([f"{name}'s costliest decisions" for name in (first, "Luna")])
    expect(page.locator("#summary thead th")).to_have_text([first, "Luna", last, ann.player.name, "Orion", "Vega"])
    expect(page.locator("#decision h2")).to_contain_text(f"{first} passed")
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto(f"{server.url}/replays/{table}/?hand=3&card=20")
    expect(page.locator("#seat option").first).to_have_text("Luna")
    expect(page.locator("#tricks thead th").nth(1).locator("div")).to_have_text([first, "Luna"])

    page.goto(f"{server.url}/t/{table}/")
    sheet = page.locator("table.scores:visible")
    expect(sheet.locator(".heading th:nth-child(2)")).to_have_text([first, "Luna", "You"])
    expect(sheet.locator(".leaving")).to_have_text(f"{first} left, and a bot played on.")

    page.set_viewport_size({"width": 320, "height": 480})
    topmost = """(box) => {
        const { left } = box.querySelector(".heading th:nth-child(2)").getBoundingClientRect();
        box.scrollTop = box.scrollHeight;
        return document.elementFromPoint(left + 2, box.getBoundingClientRect().top + 2).textContent;
    }"""
    assert page.locator("#sheet-scores").evaluate(topmost) in ("Luna", "You")
