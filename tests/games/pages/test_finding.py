from itertools import cycle

import pytest
from playwright.sync_api import expect

from games import log
from games.invitations import code_for
from games.models import Table
from games.writing import submit
from hearts.rules import parse_rules
from hearts.table.commands import Close, Pause, Start
from tests.support.browsers import PHONE
from tests.support.matches import open_match
from tests.support.people import guest


def table_of(answer):
    return answer.url.split("/")[2]


def open_table(client, **choices):
    return client.post("/tables/new/", {"kind": "private", "preset": "standard", "pace": "normal"} | choices)


def test_a_table_is_opened_as_chosen(db, client):
    state = log.load(table_of(open_table(client, preset="omnibus-free", pace="untimed", target=61, passing="no")))
    assert (state.status, state.opened.table_kind, state.opened.pace) == ("forming", "private", "untimed")
    assert state.rules == parse_rules("omnibus-free, target=61, passing=no")


def test_a_public_table_needs_a_clock(db, client):
    assert "needs a clock" in open_table(client, kind="public", pace="untimed").text
    assert not Table.objects.exists()


def test_a_code_works_as_people_type_it_until_the_match_starts(db, client):
    host = guest()
    table = table_of(open_table(host.client))
    code = code_for(table)
    for typed in (code, code.lower(), f" {code[:3]}-{code[3:]} ", f"https://hearts.example/t/{table}/"):
        assert table_of(client.get("/join/", {"code": typed})) == table
    submit(table, Start(), host.id)
    late = client.get("/join/", {"code": code})
    assert (late.status_code, "ask for its link" in late.text, f'value="{code}"' in late.text) == (404, True, True)


def test_guessing_codes_is_rate_limited(db, client):
    assert [client.get("/join/", {"code": "BBBBBB"}).status_code for _ in range(101)][-2:] == [404, 429]


def test_the_lobby_lists_public_tables_only_in_a_fixed_number_of_queries(db, client, django_assert_num_queries):
    assert "A quiet night" in client.get("/lobby/").text
    hidden = [open_match(kind, [guest().id, "casual", "casual", "casual"]) for kind in ("solo", "private")]
    rules = parse_rules("omnibus, moon=subtract")
    listed = [open_match("public", [guest("<i>Ada").id, "master", None, None], rules) for _ in range(5)]
    with django_assert_num_queries(2):
        page = client.get("/lobby/").text
    assert [table in page for table in hidden + listed] == [False] * 2 + [True] * 5
    assert all(words in page for words in ("Omnibus to 75", "A moon subtracts", "&lt;i&gt;Ada", "Master bot"))
    assert page.count("Free seat") == 10


def test_joining_from_the_lobby_takes_a_seat_or_waits_for_the_next_deal(db):
    person = guest()
    forming = open_match("public", [guest().id, None, None, None])
    running = open_match("public", [guest().id, "casual", "casual", "casual"])
    for table in (forming, forming, running, running):
        assert table_of(person.client.post("/lobby/join/", {"table": table})) == table
    assert log.load(forming).people.count(person.id) == 1
    assert (log.load(running).seat_of(person.id), log.load(running).requested_by(person.id)) == (None, 1)


def test_joining_a_table_that_is_full_or_unlisted_says_so(db):
    full = open_match("public", [guest().id for _ in range(4)])
    private = open_match("private", [guest().id, None, None, None])
    client = guest().client
    assert "no free seat" in client.post("/lobby/join/", {"table": full}).text
    for table in (private, "", "a\0b"):
        assert client.post("/lobby/join/", {"table": table}).status_code == 404


def test_play_with_people_starts_with_bots_and_then_brings_strangers_together(db):
    first, second = guest(), guest()
    table = table_of(first.client.post("/lobby/play/"))
    assert log.load(table).status == "playing"
    assert table_of(second.client.post("/lobby/play/")) == table


@pytest.mark.parametrize("path", ["/lobby/play/", "/lobby/join/"])
def test_following_a_link_seats_nobody(db, client, path):
    assert client.get(path).status_code == 405


def test_the_lobby_follows_tables_live_and_keeps_the_focus(server, new_page, connect):
    # Without Redis the server hears no news from this process, so a change through a socket brings it the others.
    fidget, levels = guest(), cycle(["casual", "strong"])
    submit(other := open_match("public", [fidget.id, None, None, None]), Pause())  # so that it never starts
    socket = connect(server.url, other, fidget)

    def stir():
        assert socket.send("set_bot", seat=3, level=next(levels))["type"] == "ack"

    page, host = new_page(PHONE), guest()
    page.goto(f"{server.url}/lobby/")
    table = open_match("public", [host.id, "casual", "casual", "casual"], parse_rules("black-maria"))
    row = page.get_by_role("listitem").filter(has=page.locator(f"#table-{table}"))
    stir()
    expect(row).to_contain_text("Black Maria to 100")
    row.get_by_role("button", name="Join").focus()
    submit(table, Pause())
    stir()
    expect(row).to_contain_text("Paused")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/t/{table}/")
    page.goto(f"{server.url}/lobby/")
    expect(row.get_by_role("link", name="Back to your seat")).to_be_visible()
    submit(table, Close())
    stir()
    expect(row).to_have_count(0)


@pytest.mark.once
def test_a_friend_joins_by_the_code_that_the_host_reads_out(server, new_page):
    host, friend = new_page(), new_page(PHONE)
    host.goto(server.url)
    host.get_by_role("link", name="Open a table").click()
    host.get_by_label("Black Maria").check()
    host.get_by_role("button", name="Open the table").click()
    host.wait_for_url("**/t/*/")
    code = code_for(host.url.split("/")[-2])
    expect(host.get_by_text(code)).to_be_visible()
    friend.goto(server.url)
    friend.get_by_label("Table code").fill(code.lower())
    friend.get_by_role("button", name="Join").tap()
    expect(friend).to_have_url(host.url)
