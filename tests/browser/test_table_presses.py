"""A press at the table happens once, and only if it is still meant. The table says what is going on."""

import json

import pytest
from playwright.sync_api import expect

from games import chat, log
from games.writing import submit
from hearts.rules import Rules
from hearts.table import commands as c
from tests.support import people
from tests.support.browsers import PHONE
from tests.support.friends import SOUTH, Friends, to_play
from tests.support.matches import open_match, play_on
from tests.support.table_page import TablePage

pytestmark = pytest.mark.once

BOTS = ["casual"] * 3


class Network:
    """Stands between a page and its table's socket."""

    def __init__(self, table):
        self.table, self.down, self.stuck, self.sent = table, False, None, []
        table.page.route_web_socket("**/ws/table/**", self._relay)

    def _relay(self, socket):
        if self.down:
            socket.close()
            return
        self.near, self.far = socket, socket.connect_to_server()
        socket.on_message(self._send)

    def _send(self, text):
        self.sent.append(json.loads(text)["command"]["kind"])
        self.far.send(text) if self.stuck is None else self.stuck.append(text)

    def cut(self):
        self.down = True
        self.near.close()
        expect(self.table.page.locator("#banner")).to_have_text("Reconnecting…")

    def stall(self):
        """The socket still looks open, and what is sent arrives once the network is back."""
        self.stuck = []

    def mend(self):
        stuck, self.stuck, self.down = self.stuck or [], None, False
        for text in stuck:
            self.far.send(text)
        self.table.connected().settled()


def open_through_network(friends, new_page):
    network = Network(table := TablePage(new_page()))
    friends.open(table)
    return table, network


@pytest.mark.parametrize("fault", [Network.cut, Network.stall])
def test_giving_up_and_then_staying_keeps_the_seat(server, connect, new_page, fault):
    friends = Friends(server, connect)
    table, network = open_through_network(friends, new_page)
    fault(network)
    table.button("Leave").click()
    table.button("Give up my seat").click()
    if network.down:
        expect(table.page.locator("#toast")).to_contain_text("no connection, so nothing was done")
    table.button("Stay").click()
    network.mend()
    table.pass_cards()
    table.settled()
    assert "leave" not in network.sent
    assert friends.state.hand.passed[SOUTH]

    table.button("Leave").click()
    table.button("Give up my seat").dblclick()
    table.page.wait_for_url(f"{server.url}/")
    assert [gone.seat for gone in friends.state.departures] == [SOUTH]


def test_while_reconnecting_only_a_move_is_kept_and_chat_counts_as_unread(server, connect, new_page):
    friends = Friends(server, connect, to_play())
    chat.say(friends.table, friends.people[0].id, "Said before")
    table, network = open_through_network(friends, new_page)
    network.cut()
    table.button("Chat").click()
    table.page.get_by_label("Your message").fill("Anyone there?")
    table.button("Send").click()
    expect(table.page.locator("#toast")).to_contain_text("nothing was done")
    expect(table.page.get_by_label("Your message")).to_have_value("Anyone there?")
    table.button("Chat").click()
    card = table.play_card()
    expect(table.page.locator("#toast")).to_contain_text("sent once it is back")
    for text in ("Hello?", "Are you there?"):
        chat.say(friends.table, friends.people[0].id, text)

    network.mend()
    expect(table.page.locator("#unread")).to_have_text("2")
    assert network.sent == ["play"]
    assert friends.state.hand.plays[-1].card == card


def test_a_press_repeated_before_its_answer_is_sent_once(server, new_page):
    table_id = open_match("private", [people.guest().id, None, None, None])
    network = Network(table := TablePage(new_page()))
    table.open(server, table_id, people.guest())
    network.stall()
    for _ in range(2):
        table.button("Take a seat").press("Enter")
    network.mend()
    expect(table.page.locator("#role-1")).to_have_text("you")
    expect(table.page.locator("#toast")).to_be_hidden()
    assert network.sent == ["sit"]


def test_a_double_tap_does_not_press_the_button_that_takes_the_first_ones_place(server, new_page):
    table_id = open_match("private", [people.guest().id, *BOTS], Rules(hands=1), pace="untimed")
    play_on(table_id, lambda state: state.hand)
    table = TablePage(new_page()).open(server, table_id, newcomer := people.guest())
    tap = """(button, timeStamp) => {
        const click = new MouseEvent("click", { bubbles: true, detail: 1 });
        button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: timeStamp }));
    }"""
    table.button("Take a seat").evaluate(tap, 1000)
    table.button("Cancel").evaluate(tap, 1200)
    expect(table.page.locator("#prompt-text")).to_have_text("This is the last hand. You join for the rematch")

    play_on(table_id)
    table.button("Rematch").click()
    expect(table.page.locator("#role-1")).to_have_text("you, host")
    assert [command["kind"] for command in table.sent] == ["sit"]
    assert log.load(table.id).people == [newcomer.id]


def test_a_friend_takes_over_from_a_host_who_is_away_and_who_finds_the_table_waiting(server, new_page):
    host, friend = people.guest("Ada"), people.guest("Ben")
    table_id = open_match("private", [host.id, None, None, None])
    submit(table_id, c.NoteAttendance(gone=(host.id,)))
    table = TablePage(new_page()).open(server, table_id, friend)
    expect(table.page.locator("#forming-wait")).to_contain_text("Ada, the host, has gone.")
    table.button("Take a seat").click()
    expect(table.page.locator("#role-0")).to_have_text("away")
    table.button("Fill with bots and start").press("Enter")
    table.asked("pass")

    submit(table_id, c.Leave(), friend.id)
    table.open(server, table_id, host)
    expect(table.page.locator("#prompt-text")).to_have_text("You are away, so the table waits")
    expect(table.page.locator("#banner")).to_be_empty()


@pytest.mark.parametrize("kind", ["solo", "private"])
def test_a_sign_out_elsewhere_is_said(server, new_page, kind):
    member = people.account()
    table = TablePage(new_page()).open(server, open_match(kind, [member.id, *BOTS], pace="untimed"), member)
    member.client.post("/accounts/logout/")
    expect(table.page.get_by_role("alert")).to_contain_text("You have signed out.")
    expect(table.page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(table.page.locator("#banner")).to_be_empty()


def test_on_a_phone_a_moderators_message_lies_over_the_chat(server, connect, new_page):
    friends = Friends(server, connect)
    table = friends.open(TablePage(new_page(PHONE)))
    table.button("Chat").click()
    chat.send_notice(friends.table, "Keep it friendly.")
    table.button("OK").tap()
    expect(table.page.get_by_role("alert")).to_have_count(0)
