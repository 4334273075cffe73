"""What signing up and out does to a table that is open in another tab."""

import json
import secrets

from playwright.sync_api import expect

from tests.accounts.forms import PASSWORD
from tests.support.table_page import TablePage


def test_a_guest_signs_up_in_mid_hand_plays_on_and_signs_out(server, new_page):
    page, name = new_page(), f"Ada{secrets.randbelow(10**9)}"
    page.goto(server.url)
    page.get_by_role("button", name="Play now").click()
    table = TablePage(page).connected()
    table.pass_cards()

    other = page.context.new_page()
    other.goto(f"{server.url}/accounts/signup/")
    other.get_by_label("Username").fill(name)
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Sign up").click()
    expect(other.get_by_role("link", name="Unfinished: Standard to 100")).to_be_visible()
    page.bring_to_front()
    table.play_card()
    expect(page.locator("button[data-card]")).to_have_count(12)

    other.goto(f"{server.url}/account/")
    with other.expect_download() as download:
        other.get_by_role("link", name="Download your data").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == name

    other.locator(".account summary").click()
    other.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You have signed out.")).to_be_visible()


def test_a_form_that_was_open_before_signing_up_still_works(server, new_page):
    page = new_page()
    page.goto(server.url)
    other = page.context.new_page()
    other.goto(f"{server.url}/accounts/signup/")
    other.get_by_label("Username").fill(f"Ada{secrets.randbelow(10**9)}")
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Sign up").click()
    expect(other.get_by_role("button", name="Play now")).to_be_visible()
    page.get_by_role("button", name="Play now").click()
    assert TablePage(page).connected().asked() == "pass"
