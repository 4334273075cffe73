import pytest
from playwright.sync_api import expect

from tests.moderation.staff import answer, dealt_table, moderator, post_to
from tests.support.people import guest
from tests.support.table_page import TablePage


@pytest.mark.once
def test_an_open_table_comes_back_by_itself_when_a_suspension_is_undone(server, new_page):
    person, staff = guest(), moderator()
    page = TablePage(new_page()).open(server, dealt_table([person], "solo"), person).page
    fields = {"impose": "1", "kind": "suspension", "length": "1 day", "reason": "Threats."}
    post_to(server, staff, f"/admin/players/{person.id}/", fields)
    expect(page.locator(".notice:visible")).to_contain_text("You are suspended until")

    answer(staff, person.player.sanctions.get(), "undo")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".notice:visible")).to_contain_text("A moderator has undone your suspension.")
    expect(page.get_by_text("You are suspended")).to_have_count(0)
