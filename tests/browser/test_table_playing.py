"""Playing a hand: prompts, help, settings, the keyboard and the screen reader."""

import json
import re

import pytest
from playwright.sync_api import expect

from bots.levels import choose
from games import log
from hearts.rules import Rules
from hearts.table import events as e
from hearts.table.secrecy import prompt_for
from tests.support import people
from tests.support.browsers import DESKTOP, PHONE, axe_violations
from tests.support.friends import SOUTH, Friends, to_play
from tests.support.matches import open_match
from tests.support.table_page import OVER, TablePage

pytestmark = pytest.mark.once

LANDSCAPE = PHONE | {"viewport": {"width": 667, "height": 375}}


def solo(server, page, **rules):
    me = people.guest()
    return TablePage(page).open(server, open_match("solo", ["casual", "casual", me.id, "casual"], Rules(**rules)), me)


def test_an_illegal_card_is_greyed_and_says_why(server, connect, new_page):
    def hearts_unbroken(state):
        return to_play()(state) and len(state.hand.plays) % 4 == 0

    friends = Friends(server, connect, hearts_unbroken)
    table = friends.open(TablePage(new_page()))
    heart = next(card for card in table.hand() if card[1] == "H")

    assert sorted(table.choosable()) == sorted(friends.state.hand.legal(SOUTH))
    assert table.page.title().startswith("● Your turn")
    expect(table.card(heart)).to_have_accessible_name(re.compile(r"\w+ of hearts"))
    table.card(heart).click(force=True)

    expect(table.page.locator("#toast")).to_have_text("Hearts are not broken yet.")
    assert table.moves_sent() == []
    table.play_card()
    expect(table.page).not_to_have_title(re.compile("Your turn"))


def test_a_card_moves_before_the_answer_and_goes_back_if_refused(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    table, held_back = TablePage(new_page()), []

    def relay(socket):
        socket.connect_to_server()
        socket.on_message(lambda text: held_back.append((socket, json.loads(text))))

    table.page.route_web_socket("**/ws/table/**", relay)
    card = friends.open(table).play_card()
    assert card in table.trick()

    while not held_back:
        table.page.wait_for_timeout(20)
    ((socket, message),) = held_back
    socket.send(json.dumps({"type": "refused", "id": message["id"], "code": "paused", "message": "Not now."}))

    expect(table.card(card)).to_be_enabled()
    expect(table.page.locator("#toast")).to_have_text("Not now.")
    assert card not in table.trick()


def test_a_gap_in_the_updates_is_filled(server, connect, new_page):
    friends = Friends(server, connect)
    table, updates = TablePage(new_page()), []

    def relay(socket):
        def downward(text):
            updates.extend([text] if json.loads(text)["type"] == "update" else [])
            if updates != [text]:
                socket.send(text)

        socket.connect_to_server().on_message(downward)

    table.page.route_web_socket("**/ws/table/**", relay)
    friends.open(table)
    friends.move(0)
    friends.move(1)

    table.shows(friends.state.seq)
    expect(table.page.locator('[data-zone="pass"]')).to_have_count(6)


def test_hints_and_the_cards_passed_and_received(server, new_page):
    table = solo(server, new_page())
    table.asked("pass")
    state = log.load(table.id)
    best = choose(state.hand.view(SOUTH, state.totals), "master")

    table.button("Hint").click()
    table.button("Pass left ←").click()
    table.asked("play")
    hand = log.load(table.id).hand
    assert sorted(hand.passed[SOUTH]) == sorted(best)
    for card in hand.received(SOUTH):
        expect(table.card(card)).to_have_accessible_name(re.compile("passed to you"))

    table.button("Passed").click()
    for part in ("passed", "received"):
        expect(table.page.locator(f"#{part}-cards .card-picture")).to_have_count(3)
    table.page.keyboard.press("Escape")
    table.button("Hint").click()
    (card,) = choose(hand.view(SOUTH, state.totals), "master")
    expect(table.card(card)).to_have_accessible_name(re.compile("the hint"))


def test_a_leader_can_claim_the_rest(server, connect, new_page):
    friends = Friends(server, connect, lambda state: prompt_for(state, SOUTH).can_claim)
    table = friends.open(TablePage(new_page()))
    expect(table.button("Hint")).to_be_hidden()

    table.button("I take the rest").click()

    expect(table.page.locator("#sheet")).to_be_visible()
    assert friends.events(e.RestClaimed) == [e.RestClaimed(SOUTH)]


def test_a_card_chosen_ahead_is_dropped_if_it_turns_out_illegal(server, connect, new_page):
    def east_leads_a_suit_that_south_has(state):
        hand = state.hand
        if not hand or len(hand.plays) != 4 or hand.to_move != (1,):
            return False
        return len(hand.after_play(1, hand.legal(1)[0]).legal(SOUTH)) < 12

    friends = Friends(server, connect, east_leads_a_suit_that_south_has)
    table = friends.open(TablePage(new_page()))
    card = next(card for card in table.hand() if card[1] != friends.state.hand.legal(1)[0][1])

    table.card(card).click(force=True)
    friends.move(1)

    expect(table.page.locator("#toast")).to_contain_text("You must follow suit")
    assert card in table.hand()
    assert table.moves_sent() == []


def test_a_moon_is_celebrated(server, connect, new_page):
    def shot(state):
        return state.hand is None and state.hands_played == 1 and state.totals.count(26) == 3

    friends = Friends(
        server,
        connect,
        shot,
        rules=Rules(),
        choose=lambda view, level: view.legal[-3:][::-1][: 3 if view.ask == "pass" else 1],
    )
    table = friends.open(TablePage(new_page()), friends.state.totals.index(0))

    expect(table.page.get_by_role("heading", name="You shot the moon!")).to_be_visible()
    assert table.totals() == [0, 26, 26, 26]
    assert axe_violations(table.page) == []


def test_settings_persist_and_the_rules_in_force_are_shown(server, new_page):
    table = solo(server, new_page(), bonus_card="TD", moon="subtract", target=61)
    table.asked("pass")
    table.choose_settings(order="ranks", felt="wine", theme="dark", speed="fast", sounds="off")

    table.page.reload()
    table.asked("pass")

    ranks = ["23456789TJQKA".index(card[0]) for card in table.hand()]
    assert ranks == sorted(ranks)
    chosen = table.page.evaluate("({ ...document.documentElement.dataset })")
    assert (chosen["felt"], chosen["theme"], chosen["deck"]) == ("wine", "dark", "classic")
    expect(table.page.locator('[name="speed"]:checked')).to_have_value("fast")
    table.page.get_by_role("button", name="Rules").click()
    for rule in ("The 10♦ takes 10 off", "26 points come off your total", "reaches 61"):
        expect(table.page.get_by_role("dialog")).to_contain_text(rule)


def test_cards_move_unless_motion_is_reduced_and_each_keeps_its_element(server, connect, new_page):
    friends = Friends(server, connect, to_play(1))
    watch = """() => {
        window.before = new Set(document.querySelectorAll(".piece"));
        window.moved = new Set();
        addEventListener("transitionrun", ({ target }) => moved.add(target.dataset.shown));
    }"""
    lively, still = (friends.open(TablePage(new_page(reduced_motion=motion))) for motion in ("no-preference", "reduce"))
    card = friends.state.hand.legal(1)[0]
    for table in (lively, still):
        table.page.evaluate(watch)

    friends.move(1)

    lively.page.wait_for_function("(card) => moved.has(card)", arg=card)
    still.shows(friends.state.seq)
    assert still.page.evaluate("moved.size") == 0
    assert (
        lively.page.evaluate("[...document.querySelectorAll('.piece')].filter((one) => before.has(one)).length") == 52
    )


def test_a_whole_match_by_keyboard_is_told_to_a_screen_reader(server, new_page):
    table = solo(server, new_page(), hands=2)
    keyboard, focused = table.page.keyboard, table.page.locator(":focus")
    log_region = table.page.get_by_role("log")

    while (
        table.page.wait_for_selector(f'#table:not([data-ask=""])[data-ask], {OVER}')
        and not table.page.locator(OVER).count()
    ):
        ask = table.asked()
        if ask == "pass":
            for key in ("Home", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "ArrowUp", "Enter"):
                keyboard.press(key)
            expect(log_region).to_contain_text("You receive the")
        elif ask == "play":
            assert focused.get_attribute("data-card"), "the focus stays in the hand"
            keyboard.press("ArrowDown")
            name = focused.get_attribute("aria-label").split(",")[0]
            keyboard.press("Enter")
            expect(log_region).to_contain_text(f"You play the {name}.")
        elif table.page.locator("#sheet").is_visible():
            expect(log_region).to_contain_text("Hand 1 is over.")
            expect(focused).to_have_text("Next hand")
            keyboard.press("Enter")
            table.asked("pass")

    expect(log_region).to_contain_text("the match.")
    expect(table.page.locator("#sheet-title")).to_be_focused()


@pytest.mark.parametrize(
    ("device", "scheme", "dialogs"),
    [
        (PHONE, "light", ["rules", "leave"]),
        (LANDSCAPE, "light", ["scores", "passes"]),
        (DESKTOP, "dark", ["settings", "chat"]),
    ],
    ids=["phone", "landscape", "desktop"],
)
def test_the_table_fits_the_screen_and_passes_axe(server, connect, new_page, device, scheme, dialogs):
    friends = Friends(server, connect, to_play(tricks=3), pace="relaxed", rules=Rules(bonus_card="JD"))
    table = friends.open(TablePage(new_page(device, color_scheme=scheme)))

    covered = """(all) => all.filter((one) => {
        const { x, y, width, height } = one.getBoundingClientRect();
        return width && !one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((one) => one.outerHTML)"""
    assert table.page.locator("button:not([inert]), .plate").evaluate_all(covered) == []
    assert axe_violations(table.page) == []
    for dialog in dialogs:
        table.page.locator(f'[data-opens="{dialog}"], #{dialog}-button').click()
        assert axe_violations(table.page) == []
        table.page.keyboard.press("Escape")
