"""Forms in a real browser: double taps on a slow network, going back, and the options of a new match."""

import re
import time

import pytest
from playwright.sync_api import expect

from accounts.models import Player, User
from games.models import Table
from games.writing import submit
from hearts.table.commands import Leave
from tests.support.browsers import PHONE
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once


def tap_twice(page, name):
    """200 ms apart, with 300 ms of latency."""
    devtools, posts = page.context.new_cdp_session(page), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    devtools.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    button = page.get_by_role("button", name=name, exact=True)
    button.scroll_into_view_if_needed()
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": 300})
    with page.expect_event("framenavigated"):
        button.evaluate("(button) => { button.click(); setTimeout(() => button.click(), 200); }")
    assert len(posts) == 2
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": 0})


@pytest.mark.parametrize("button", ["Play now", "Play with people"])
def test_a_first_visitors_double_tap_seats_one_guest(server, new_page, button):
    table, players = TablePage(new_page(PHONE, service_workers="block")), Player.objects.count()
    table.page.goto(server.url)
    tap_twice(table.page, button)
    opened = Table.objects.get(id=table.connected().id)
    assert Player.objects.count() == players + 1
    guest = Player.objects.latest("id")
    assert [sitting.table for sitting in guest.sittings.all()] == [opened]
    submit(opened.id, Leave(), guest.id)


def test_a_double_tap_on_sign_up_keeps_the_games_and_going_back_starts_another(server, new_page):
    table, name = TablePage(new_page(service_workers="block")), f"Tapper{time.time_ns() % 10**9}"
    page = table.page
    page.goto(server.url)
    table.button("Play now").click()
    first = table.connected().id
    page.go_back()
    table.button("Play now").click()
    assert table.connected().id != first

    page.goto(f"{server.url}/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("purple moon 91")
    tap_twice(page, "Sign up")
    expect(page.locator(".account summary")).to_have_text(name)
    expect(page.get_by_role("link", name="Carry on", exact=True)).to_have_count(2)
    assert User.objects.filter(username=name).count() == 1


def test_the_line_above_play_now_follows_the_options_and_a_wrong_one_is_unfolded(server, new_page):
    page = new_page(PHONE)
    page.goto(f"{server.url}/?preset=omnibus")
    line, fold, target = page.locator("#gist"), page.get_by_text("Target and house rules"), page.locator("#id_target")
    expect(line).to_have_text("The J♦ is worth −10. To 75.")
    fold.click()
    page.get_by_label("Bonus card").select_option("TD")
    target.fill("61")
    expect(line).to_have_text("The 10♦ is worth −10. To 61.")
    target.fill("7")
    expect(line).to_have_text(re.compile("from 25 to 150"))
    fold.click()
    page.get_by_role("button", name="Play now").click()
    expect(target).to_be_focused()
    expect(target).to_be_in_viewport()


def test_a_field_that_the_server_refuses_is_brought_into_view(server, new_page):
    page = new_page(PHONE)
    page.goto(server.url)
    page.get_by_text("Target and house rules").click()
    page.locator("#id_target").fill("61")
    page.locator("#id_hands").fill("4")
    with page.expect_navigation():
        page.get_by_role("button", name="Play now").click()
    expect(page.locator("#id_target")).to_be_focused()
    expect(page.locator(".options").get_by_text("Fill in only one.")).to_be_in_viewport()
