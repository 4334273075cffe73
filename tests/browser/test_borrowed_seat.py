"""A seat link in a real browser, from opening it to the end of its match."""

import pytest
from playwright.sync_api import expect

from tests.games.test_seat_links import seated_guest
from tests.support.browsers import PHONE
from tests.support.matches import play_on
from tests.support.table_page import TablePage


@pytest.mark.once
def test_a_link_outlasts_a_reload_and_its_end_says_where_the_rematch_is(server, new_page):
    owner, table, token = seated_guest()
    second, link = TablePage(new_page(PHONE)), f"{server.url}/t/{table}/seat/#{token}"
    second.page.goto(link[:-5])
    second.page.goto(link)
    expect(second.page.locator("#token")).to_have_value(token)
    second.page.reload()
    assert "#" not in second.page.url
    second.button("Take my seat").click()
    second.asked("pass")

    play_on(table)
    first = TablePage(new_page()).open(server, table, owner)
    note = "For a rematch, use the browser that made it."
    expect(second.page.get_by_text(note)).to_be_visible()
    expect(second.button("Rematch")).to_be_hidden()
    expect(first.button("Rematch")).to_be_visible()
    expect(first.page.get_by_text(note)).to_be_hidden()
