import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once


def test_grandmasters_chosen_on_a_phone_pass_and_play(server, new_page):
    table = TablePage(new_page(PHONE))
    page = table.page
    page.goto(server.url)
    page.get_by_role("radio", name="Grandmaster").check()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    table.button("Play now").click()
    table.connected().pass_cards()
    table.play_card()
    table.play_card()
    expect(table.plate(0)).to_contain_text("grandmaster")
