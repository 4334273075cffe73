"""Leaving the queue, a ranked match and the daily deal, as the pages tell it."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from daily import tries
from games import log
from games.embargo import today
from games.writing import submit
from hearts.refusal import Refusal
from hearts.table.commands import Leave
from ranked.models import Ticket
from tests.support.browsers import PHONE, axe_violations
from tests.support.matches import lowest_cards, next_command, open_match
from tests.support.people import account
from tests.support.services import wait_until
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once


@pytest.fixture
def ada():
    return account()


@pytest.fixture
def page(server, new_page, ada):
    page = new_page(PHONE)
    ada.sign_in(page.context, server)
    return page


def search(server, page):
    page.goto(f"{server.url}/ranked/")
    page.get_by_role("button", name="Play Standard").click()
    expect(page.locator("#search")).to_be_visible()


def test_leave_pressed_with_no_network_still_holds_when_it_returns(server, ada, page):
    search(server, page)
    page.context.set_offline(True)
    page.get_by_role("button", name="Leave the queue").click()
    expect(page.get_by_role("alert")).to_contain_text("has stopped looking for a match")
    with page.expect_request("**/ranked/queue/") as next_request:
        page.context.set_offline(False)
    assert "action=leave" in next_request.value.post_data
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator("#search")).to_be_hidden()
    assert not Ticket.objects.filter(player=ada.player).exists()


def test_a_new_visit_does_not_resume_a_search_and_a_sign_out_in_another_tab_ends_one(server, ada, page):
    search(server, page)
    ticket = Ticket.objects.get(player=ada.player)
    page.goto(f"{server.url}/rules/")
    wait_until(Ticket.objects.filter(player=ada.player, seen__lt=ticket.joined).exists)
    search(server, page)

    other = page.context.new_page()
    other.goto(f"{server.url}/rules/")
    other.locator(".account summary").click()
    other.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("You are not signed in, so you are not in the queue.")
    expect(page.get_by_role("button", name="Play Standard")).to_be_disabled()
    assert (Ticket.objects.filter(player=ada.player).exists(), axe_violations(page)) == (False, [])


def test_a_quitter_is_told_the_cost_before_and_after(server, ada, page):
    ben = account()
    match = open_match("ranked", [ada.id, ben.id, "casual", "casual"])
    table = TablePage(page).open(server, match)
    page.locator("#leave-button").click()
    expect(page.locator("#leave-warning")).to_contain_text("can’t queue for ranked play for 5 minutes")
    table.button("Give up my seat").click()
    expect(page.locator("#quit-notice")).to_contain_text("you will be rated last")
    expect(page.locator("#quit-notice")).to_contain_text("You can queue again in")
    table.open(server, match)
    expect(page.locator("#banner")).to_contain_text("You will be rated last")
    submit(match, Leave(), ben.id)


def test_a_daily_deal_that_was_given_up_offers_no_result_and_no_replay(server, ada, page):
    match = tries.start(ada.player, today()).table_id
    while (state := log.load(match)).number < 2:
        with suppress(Refusal):  # the server's bots got there first
            submit(match, *next_command(state, lowest_cards))
    submit(match, Leave(), ada.id)
    TablePage(page).open(server, match)
    expect(page.locator("#afterwards").get_by_role("link")).to_have_text(["Home"])
