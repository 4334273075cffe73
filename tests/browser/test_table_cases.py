"""What goes wrong at other sites' tables, each held by a test in a real browser."""

import json
import time

import pytest
from playwright.sync_api import expect

from games import log, writing
from hearts.endgame import nothing_left_to_score
from hearts.table import events as e
from tests.support import people
from tests.support.browsers import PHONE
from tests.support.friends import SOUTH, Friends, to_play
from tests.support.matches import open_match
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once

EAST, WEST = 1, 3


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("kind", ["private", "ranked"])
def test_a_bot_plays_a_quitters_seat_at_once(server, connect, new_page, kind):
    friends = Friends(server, connect, to_play(EAST), kind=kind, pace="normal")
    quitter, stayer = friends.open(TablePage(new_page()), EAST), friends.open(TablePage(new_page()))

    quitter.button("Leave").click()
    quitter.button("Give up my seat").click()

    quitter.page.wait_for_url(f"{server.url}/")
    expect(stayer.page.locator("#narration")).to_contain_text("Ben has left. A bot plays on.")
    expect(stayer.plate(EAST)).to_contain_text("a bot")
    expect(stayer.plate(EAST)).not_to_contain_text("to move")
    assert [play.by for play in friends.events(e.CardPlayed) if play.seat == EAST][-1] == "bot"
    assert friends.state.running


def test_with_no_clock_a_friend_who_has_gone_does_not_hold_up_the_table(server, connect, new_page, monkeypatch):
    monkeypatch.setattr(writing, "_now", lambda: time.time() - 125)
    friends = Friends(server, connect, to_play(EAST))
    stayer = friends.open(TablePage(new_page(PHONE)))
    stayer.button("Let a bot play").click()
    expect(stayer.plate(EAST)).to_contain_text("away")
    stayer.asked("play")
    friends.open(TablePage(new_page()), EAST).button("I’m back").click()
    expect(stayer.plate(EAST)).not_to_contain_text("away")


def test_a_phone_that_wakes_has_its_seat_and_the_current_table(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    phone, asleep = TablePage(new_page(PHONE)), []

    def relay(socket):
        far, number = socket.connect_to_server(), len(asleep)
        asleep.append(False)
        far.on_message(lambda text: asleep[number] or socket.send(text))

    phone.page.clock.install()
    phone.page.route_web_socket("**/ws/table/**", relay)
    friends.open(phone).play_card()
    phone.settled()
    phone.shows(friends.state.seq)

    asleep[0] = True  # the socket still looks open, and nothing comes through it
    while friends.state.hand.to_move == (SOUTH,):
        friends.move(SOUTH)
    friends.play_round_to(SOUTH)
    phone.page.clock.fast_forward(30_000)

    phone.shows(friends.state.seq)
    phone.asked("play")
    assert len(asleep) == 2
    assert sorted(phone.choosable()) == sorted(friends.state.hand.legal(SOUTH))


def test_a_private_link_gets_a_guests_seat_back(server, connect, new_page):
    friends = Friends(server, connect)
    first, second = friends.open(TablePage(new_page())), TablePage(new_page())
    assert "seat/#" not in first.page.content()

    first.button("Leave").click()
    first.button("Carry on in another browser").click()
    field = first.page.get_by_label("Your private link")
    expect(field).to_be_visible()
    link = field.input_value()
    second.page.goto(link)
    assert "#" not in second.page.url
    second.button("Take my seat").click()

    assert second.connected().hand() == first.hand()
    assert second.page.url == first.page.url == f"{server.url}/t/{friends.table}/"


def test_two_tabs_share_one_seat_and_both_stay_right(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    first = friends.open(TablePage(new_page()))
    second = friends.open(TablePage(first.page.context.new_page()))

    card = first.play_card()
    expect(second.card(card)).to_have_count(0)
    friends.play_round_to(SOUTH)
    card = second.play_card()
    expect(first.card(card)).to_have_count(0)

    assert sorted(first.hand()) == sorted(second.hand()) == sorted(friends.state.hand.held[SOUTH])
    assert len(friends.events(e.SeatTaken)) == 4


def test_a_double_click_is_one_move(server, new_page):
    me = people.guest()
    table = TablePage(new_page()).open(server, open_match("solo", ["casual", "casual", me.id, "casual"]), me)
    table.pass_cards()
    table.asked("play")

    table.page.mouse.move(*centre(table.card(table.choosable()[0])))
    for click in (1, 2):
        table.page.mouse.down(click_count=click)
        table.page.mouse.up(click_count=click)
        table.asked("play")  # the bots have answered before the second half lands

    assert len(table.hand()) == 12
    assert [move["kind"] for move in table.moves_sent()] == ["pass", "play"]


def test_a_move_whose_reply_is_lost_is_sent_again_and_made_once(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    table, plays, answers = TablePage(new_page()), [], []

    def relay(socket):
        far = socket.connect_to_server()

        def upward(text):
            plays.extend([text] if '"play"' in text else [])
            far.send(text)

        def downward(text):
            frame = json.loads(text)
            answers.extend([frame] if frame["type"] in ("ack", "refused") else [])
            if len(plays) != 1 or frame["type"] == "sync":
                socket.send(text)
            elif frame["type"] == "ack":
                socket.close()

        socket.on_message(upward)
        far.on_message(downward)

    table.page.route_web_socket("**/ws/table/**", relay)
    before = len(friends.state.hand.plays)
    card = friends.open(table).play_card()
    while len(answers) < 2:
        table.page.wait_for_timeout(20)

    assert plays[0] == plays[1]
    assert [answer.get("code") for answer in answers] == [None, "stale"]
    assert [play.card for play in friends.state.hand.plays[before:]] == [card]
    assert card not in table.hand()
    expect(table.page.locator("#toast")).to_be_hidden()


def test_a_tap_while_looking_at_the_last_trick_sends_no_move(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    table = friends.open(TablePage(new_page()))
    card, plays = table.choosable()[0], friends.state.hand.plays
    finished = len(plays) // 4 * 4

    table.page.locator("#last-trick").click()
    assert set(table.trick()) == {play.card for play in plays[finished - 4 : finished]}
    assert table.choosable() == []
    table.page.mouse.click(*centre(table.card(card)))

    assert set(table.trick()) == {play.card for play in plays[finished:]}
    assert card in table.choosable()
    assert table.moves_sent() == []


def test_selection_and_focus_stay_when_others_act(server, connect, new_page):
    friends = Friends(server, connect)
    table = friends.open(TablePage(new_page()))
    hand = table.hand()
    table.card(hand[0]).press("Enter")
    table.page.keyboard.press("End")
    table.page.keyboard.press("Space")
    table.page.keyboard.press("ArrowLeft")

    friends.move(WEST)
    friends.socket(EAST).send("leave")
    table.shows(friends.state.seq)
    table.page.evaluate("dispatchEvent(new Event('online'))")  # and the whole table is sent afresh
    while sum(frame["type"] == "sync" for frame in table.frames) < 2:
        table.page.wait_for_timeout(20)

    expect(table.card(hand[-2])).to_be_focused()
    assert [card for card in hand if table.card(card).get_attribute("aria-pressed") == "true"] == [hand[0], hand[-1]]


def highest_cards(view, level=None):
    return view.legal[-3:] if view.ask == "pass" else view.legal[-1:]


def test_the_hand_is_finished_for_everyone_when_no_points_are_left(server, connect, new_page):
    def last_points_falling(state):
        hand = state.hand
        if not hand or hand.passing or hand.to_move != (SOUTH,) or len(hand.plays) > 44:
            return False
        return all(nothing_left_to_score(hand.after_play(SOUTH, card)) for card in hand.legal(SOUTH))

    friends = Friends(server, connect, last_points_falling, choose=highest_cards)
    tables = [friends.open(TablePage(new_page()), seat) for seat in (SOUTH, WEST)]

    tables[0].play_card()

    for table in tables:
        expect(table.page.locator("#sheet")).to_be_visible()
        expect(table.page.locator("#narration")).to_contain_text("the hand plays itself out")
        assert table.hand() == []
    assert tables[1].moves_sent() == []


@pytest.mark.parametrize("how", ["forced", "chosen ahead"])
def test_a_card_that_plays_itself_waits_as_a_person_would(server, connect, new_page, how):
    def south_is_next_and_has_no_choice(state):
        hand = state.hand
        if not hand or len(hand.plays) < 4 or hand.to_move != (EAST,) or len(hand.plays) % 4 not in (1, 2):
            return False
        return len(hand.after_play(EAST, hand.legal(EAST)[0]).legal(SOUTH)) == 1

    friends = Friends(server, connect, south_is_next_and_has_no_choice)
    hand = friends.state.hand
    (card,) = hand.after_play(EAST, hand.legal(EAST)[0]).legal(SOUTH)
    table = friends.open(TablePage(new_page()))
    if how == "forced":
        table.choose_settings(forced="play")
    else:
        table.page.mouse.click(*centre(table.card(card)))
        expect(table.page.locator("#prompt")).to_contain_text("is next")

    friends.move(EAST)
    expect(table.card(card)).to_have_count(0)
    table.settled()

    east, south = [entry for entry in log.read(friends.table, 0) if isinstance(entry.event, e.CardPlayed)][-2:]
    assert (south.event.card, south.event.by) == (card, "auto" if how == "forced" else "person")
    assert south.at - east.at >= 0.8


def test_four_colours_and_a_winning_card_marked_by_more_than_colour(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    table = friends.open(TablePage(new_page()))

    def colours():
        read = "(faces) => faces.map((face) => getComputedStyle(face).color)"
        return set(table.page.locator(".piece .card-face").evaluate_all(read))

    assert {card[1] for card in table.hand()} == set("CDHS")
    assert len(colours()) == 2
    table.choose_settings(deck="four-colour")
    assert len(colours()) == 4

    table.page.locator("#last-trick").click()
    winner = table.page.locator('[data-mark="winning"]')
    taker = friends.events(e.TrickTaken)[-1].seat
    plays = friends.state.hand.plays
    (card,) = [play.card for play in plays[: len(plays) // 4 * 4][-4:] if play.seat == taker]
    expect(winner).to_have_attribute("data-shown", card)
    assert winner.locator(".piece-body").evaluate("(body) => getComputedStyle(body, '::after').content") == '"★"'


def test_on_touch_a_tap_lifts_a_second_plays_and_a_drag_plays_directly(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    phone = friends.open(TablePage(new_page(PHONE)))
    slip, meant = phone.choosable()[:2]
    assert all(phone.card(card).bounding_box()["width"] >= 24 for card in phone.hand())

    phone.card(slip).tap()
    phone.card(meant).tap()
    expect(phone.page.locator('[data-mark~="raised"]')).to_have_attribute("data-card", meant)
    assert phone.moves_sent() == []
    phone.card(meant).tap()
    expect(phone.card(meant)).to_have_count(0)
    phone.settled()

    friends.play_round_to(SOUTH)
    phone.asked("play")
    dragged = phone.choosable()[0]
    touch = phone.page.context.new_cdp_session(phone.page)
    for distance in (25, 150):  # the first is too short to mean anything
        x, y = centre(phone.card(dragged))
        for kind, points in [("Start", [y]), ("Move", [y - 20]), ("Move", [y - distance]), ("End", [])]:
            touch.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for y in points]}
            )
        expect(phone.card(dragged)).to_have_count(int(distance < 100))
    phone.settled()

    assert [move["card"] for move in phone.moves_sent()] == [meant, dragged]
