"""Right-to-left chat and names at a live table, by where their letters stand."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games import chat
from tests.support.friends import Friends, to_play
from tests.support.measuring import measure
from tests.support.table_page import TablePage
from tests.support.tour import SAYING, USERS_TEXT

pytestmark = pytest.mark.once

NORTH, EAST, WEST = 0, 1, 3


def left_to_right(locator, *words):
    return locator.evaluate(
        """(holder, words) => {
            const left = (word) => {
                const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
                while (!walker.nextNode().data.includes(word));
                const [range, start] = [document.createRange(), walker.currentNode.data.indexOf(word)];
                range.setStart(walker.currentNode, start);
                range.setEnd(walker.currentNode, start + word.length);
                return range.getBoundingClientRect().left;
            };
            return words.sort((a, b) => left(a) - left(b));
        }""",
        list(words),
    )


def rename(friends, names):
    for seat, name in names.items():
        Player.objects.filter(id=friends.people[seat].id).update(name=name)


def test_hebrew_chat_with_a_card_in_it_reads_from_the_right(server, connect, new_page):
    friends, table = Friends(server, connect, to_play()), TablePage(new_page())
    rename(friends, {EAST: "דנה"})
    page = table.page
    page.clock.install()
    friends.open(table)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)  # or the bubble would go
    page.locator("#chat-button").click()

    friends.socket(EAST).send("say", text=SAYING)
    page.get_by_label("Your message").fill(SAYING)

    assert left_to_right(page.locator("#chat-lines p"), "יש", "QS", "עכשיו", "דנה") == ["דנה", "עכשיו", "QS", "יש"]
    assert left_to_right(page.locator(".bubble"), "יש", "QS", "עכשיו") == ["עכשיו", "QS", "יש"]
    chat.send_notice(friends.table, SAYING)
    notice = page.locator("#alerts .notice:visible")
    assert left_to_right(notice, "יש", "QS", "עכשיו", "Moderator") == ["Moderator", "עכשיו", "QS", "יש"]
    assert measure(page, "unisolated", USERS_TEXT) == []


def test_names_keep_their_places_in_a_sentence(server, connect, new_page):
    friends = Friends(server, connect)
    rename(friends, {NORTH: "דנה", EAST: "יוסי", WEST: "שרה"})
    table = friends.open(TablePage(new_page()))

    table.pass_cards()

    prompt = table.page.locator("#prompt-text")
    expect(prompt).to_contain_text("Waiting for")
    assert left_to_right(prompt, "שרה", "יוסי", "דנה") == ["דנה", "יוסי", "שרה"]
    for dialog in ("Passed", "Scores"):
        table.button(dialog).click()
        table.page.keyboard.press("Escape")
    assert measure(table.page, "unisolated", USERS_TEXT) == []
