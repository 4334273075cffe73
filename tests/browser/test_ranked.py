"""Ranked play and the daily deal, as people use them."""

import secrets
from contextlib import suppress

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games import log
from games.embargo import today
from games.writing import submit
from hearts.refusal import Refusal
from hearts.scoring import add_scores, hand_scores, match_winners
from ranked.models import LadderRating, Ticket
from ranked.ratings import NEWCOMER, after_match, bot_skill
from tests.ranked.matches import finished_try
from tests.support.browsers import DESKTOP, LAN_NAME, PHONE, axe_violations
from tests.support.matches import lowest_cards, next_command
from tests.support.people import account
from tests.support.services import wait_until
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once


def sign_up_from_ranked(server, page):
    name = f"Ranked{secrets.randbelow(10**9)}"
    page.goto(f"{server.url}/ranked/")
    page.get_by_role("main").get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("seven low clubs")
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url("**/ranked/")
    return Player.objects.get(name=name).id


def near_the_end(state):
    """Late in a hand that will be the last, unless there is a moon or a tie."""
    if state.hand is None or len(state.hand.plays) < 32:
        return False
    totals = add_scores(state.totals, hand_scores(state.hand.plays, state.rules))
    return bool(match_winners(totals, state.number, state.rules, state.contenders))


def play_to_the_end(server, match, tables):
    """The browsers rest while the middle of the match goes through the write path, and come back for the end."""
    for table in tables:
        table.page.goto("about:blank")
    while not ((state := log.load(match)).over or near_the_end(state)):
        with suppress(Refusal):  # the server's clock or bots got there first
            submit(match, *next_command(state, lowest_cards))
    for table in tables:
        table.open(server, match).autopilot()
    for table in tables:
        table.play_to_the_end()
    return log.load(match)


def written(skill):
    change = skill.shown - NEWCOMER.shown
    return f"Your rating: {skill.shown}? ({change:+})".replace("-", "−")


def test_four_sign_up_queue_and_finish_a_match_that_one_quits(server, new_page):
    tables = [TablePage(new_page(device)) for device in (DESKTOP, PHONE, DESKTOP, PHONE)]
    players = [sign_up_from_ranked(server, table.page) for table in tables]
    for table in tables:
        table.button("Play Omnibus").click()
    (match,) = {table.connected().id for table in tables}

    quitter, *stayers = tables
    quitter.page.locator("#leave-button").click()
    quitter.button("Give up my seat").click()
    quitter.page.wait_for_url(f"{server.url}/")
    quitter.page.goto(f"{server.url}/ranked/")
    expect(quitter.page.get_by_text("you can queue again in")).to_be_visible()
    expect(quitter.button("Play Omnibus")).to_be_disabled()

    state = play_to_the_end(server, match, stayers)
    seats = [state.seat_of(player) for player in players[1:]]
    winner = min(seats, key=lambda seat: state.totals[seat])
    won, lost, quit = (after_match(NEWCOMER, [NEWCOMER] * 3, outcome) for outcome in ("won", "lost", "quit"))
    assert won.shown > NEWCOMER.shown > lost.shown > quit.shown
    for table, seat in zip(stayers, seats, strict=True):
        expect(table.page.locator("#rating")).to_have_text(written(won if seat == winner else lost))
    quitter.page.reload()
    expect(quitter.page.get_by_role("region", name="Omnibus")).to_contain_text(f"{quit.shown}?")


def test_one_person_alone_plays_a_ranked_match_with_bots(server, new_page):
    table = TablePage(new_page(PHONE))
    page = table.page
    player = sign_up_from_ranked(server, page)
    table.button("Play Omnibus").click()
    expect(page.get_by_text("Nobody else is waiting yet.")).to_be_visible()
    Ticket.objects.filter(player_id=player).update(joined=F("joined") - 20)  # in place of the wait
    table.button("Fill the table with bots").click()

    state = play_to_the_end(server, table.connected().id, [table])
    outcome = "won" if state.seat_of(player) in state.winners else "lost"
    expected = after_match(NEWCOMER, [bot_skill("beginner")] * 3, outcome)
    expect(page.locator("#rating")).to_have_text(written(expected))
    page.get_by_role("link", name="Play ranked again").click()
    expect(page.get_by_role("region", name="Omnibus")).to_contain_text(f"{expected.shown}?")
    expect(table.button("Play Omnibus")).to_be_enabled()


def test_the_queue_survives_a_reload_and_a_lost_connection_and_is_left_by_keyboard(server, new_page):
    ada, page = account(), new_page(PHONE, color_scheme="dark")
    ada.sign_in(page.context, server)
    page.goto(f"{server.url}/ranked/?ladder=standard")
    expect(page.get_by_role("button", name="Play Standard")).to_be_focused()
    assert axe_violations(page) == []
    page.keyboard.press("Enter")
    searching = page.get_by_role("heading", name="Finding your Standard match")
    expect(searching).to_be_focused()
    joined = Ticket.objects.get(player=ada.player).joined

    page.reload()
    expect(searching).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert axe_violations(page) == []
    assert Ticket.objects.get(player=ada.player).joined == joined

    page.get_by_role("button", name="Leave the queue").press("Enter")
    expect(page.get_by_role("button", name="Play Standard")).to_be_focused()
    wait_until(lambda: not Ticket.objects.filter(player=ada.player).exists())


def test_the_leaderboard_fits_a_phone(server, new_page):
    longest = account(f"W{secrets.token_hex(9)}W")
    rated = {"mu": 9, "sigma": 0.3, "rating": 3000, "provisional": False, "matches": 10_000, "wins": 9000}
    standing = LadderRating.objects.create(player=longest.player, ladder="omnibus", played_at=timezone.now(), **rated)
    page = new_page(PHONE)
    longest.sign_in(page.context, server)
    page.goto(f"{server.url}/leaderboard/")
    page.get_by_role("link", name="Omnibus").click()
    expect(page.locator("#you")).to_contain_text("90%")
    assert (page.evaluate("document.documentElement.scrollWidth"), axe_violations(page)) == (375, [])
    standing.delete()


def test_a_guest_plays_the_daily_deal_and_shares_the_score(server, new_page):
    finished_try(account().player)
    table = TablePage(new_page(PHONE))
    page = table.page
    page.goto(f"{server.url}/daily/")
    assert axe_violations(page) == []
    table.button("Play today's deal").click()
    table.connected().pass_cards()
    score = play_to_the_end(server, table.id, [table]).totals[2]

    page.get_by_role("link", name="See how you did").click()
    expect(page.get_by_role("heading", name=f"{score} point")).to_be_visible()
    expect(page.locator(".histogram .own")).to_contain_text("You")
    assert (page.evaluate("document.documentElement.scrollWidth"), axe_violations(page)) == (375, [])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.button("Copy to share").click()
    expect(page.locator("#shared")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"Moonshot Hearts {today()}: {score} ")

    # Over plain HTTP there is no clipboard.
    origin = f"http://{LAN_NAME}:{server.port}"
    page.context.add_cookies([{"name": c["name"], "value": c["value"], "url": origin} for c in page.context.cookies()])
    page.goto(f"{origin}/daily/")
    table.button("Copy to share").click()
    expect(page.locator("#shared")).to_contain_text("selected")
    assert page.evaluate("getSelection().toString()").endswith(f"{origin}/daily/")
