"""Reports and the admin in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from games import log
from games.models import ChatMessage
from moderation.models import Agreement, AuditEntry, Pair, Report, Sanction
from ranked.models import LadderRating
from tests.moderation.staff import admin, dealt_table, moderator, report, sanction, say
from tests.ranked.matches import rated_match
from tests.support.browsers import DESKTOP, PHONE, axe_violations
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest
from tests.support.services import wait_until
from tests.support.table_page import TablePage


def desk_of(person, new_page, server, device=DESKTOP, **options):
    page = new_page(device, **options)
    person.sign_in(page.context, server)
    page.on("dialog", lambda question: question.accept())
    return page


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_abuse_in_a_live_ranked_match_is_reported_and_settled(server, new_page):
    people = _, offender, _ = account(), account(), account()
    seats, name = [*(person.id for person in people), "casual"], offender.player.name

    def ratings():
        return dict(LadderRating.objects.filter(player__in=seats[:3]).values_list("player", "rating"))

    earlier = rated_match(seats)
    before = wait_until(ratings)
    desk = desk_of(moderator(), new_page, server)
    desk.goto(f"{server.url}/admin/")
    table = open_match("ranked", seats)
    devices = zip(people, (PHONE, DESKTOP, DESKTOP), strict=True)
    tables = theirs, his, hers = [TablePage(new_page(device)).open(server, table, person) for person, device in devices]

    def all_show(text, pages=tables):
        for one in pages:
            expect(one.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    his.page.locator("#chat-button").click()
    his.page.get_by_label("Your message").fill("you <b>hopeless</b> idiot")
    his.page.keyboard.press("Enter")
    theirs.page.locator("#chat-button").click()
    expect(theirs.page.locator("#chat-lines")).to_contain_text("you <b>hopeless</b> idiot")
    with theirs.page.context.expect_page() as opened:
        theirs.page.get_by_label(f"Report {name}").click()
    form = opened.value
    form.get_by_label("Abuse in chat").check()
    press(form, "Send the report")
    expect(form.get_by_text("Waiting for a moderator")).to_be_visible()
    form.close()
    theirs.page.keyboard.press("Escape")

    # The dashboard shows the report without being reloaded.
    desk.get_by_role("region", name="Open reports").get_by_role("link", name=name).click()
    expect(desk.locator(".marked")).to_contain_text("you <b>hopeless</b> idiot")
    press(desk, "Sanction and settle")
    expect(his.page.locator("#chat-note")).to_contain_text(re.compile("You are muted until .* Abuse in chat."))
    expect(his.page.get_by_label("Your message")).to_be_hidden()
    his.page.keyboard.press("Escape")
    all_show("A moderator has muted you", [his])
    all_show(f"A moderator has acted on your report about {name}", [theirs])

    desk.get_by_role("link", name="Go to the table").click()
    press(desk, "Pause")
    all_show("A moderator has paused this table.")
    desk.get_by_label("Notice to the table").fill("One moment, please.")
    press(desk, "Send the notice")
    all_show("One moment, please.")

    desk.get_by_label("Reason").fill("Abuse.")
    press(desk, f"Remove {name}")
    all_show("A moderator removed you from a table. Abuse.", [his])
    for one in (theirs, hers):
        expect(one.plate(1)).not_to_contain_text(name)
    press(desk, "Resume")
    for one in (theirs, hers):
        expect(one.page.get_by_text("A moderator has paused this table.").filter(visible=True)).to_have_count(0)

    desk.get_by_label("Reason").fill("Spoilt by abuse.")
    press(desk, "Void the match")
    all_show("This match is void")
    state = log.load(table)
    assert (state.voided, state.rating, ratings()) == (True, None, before)
    actions = AuditEntry.objects.filter(table_id=table).order_by("id").values_list("action", flat=True)
    assert list(actions) == ["pause", "notice", "remove", "resume", "void"]

    # A match that was rated gives its points back.
    desk.goto(f"{server.url}/admin/")
    desk.get_by_role("searchbox").fill(f"{server.url}/replays/{earlier}/")
    press(desk, "Search")
    desk.get_by_label("Reason").fill("Spoilt too.")
    press(desk, "Void the match")
    expect(desk.locator(".badge", has_text="Ratings given back")).to_be_visible()
    unplayed = {change.player: change.before.shown for change in log.load(earlier).rating.changes if change.player}
    assert ratings() == unplayed != before
    details = hers.page.locator(".notice").get_by_role("link", name="Details").last
    expect(details).to_have_attribute("href", re.compile(f"/{seats[2]}/$"))


@pytest.mark.once
def test_a_report_is_of_the_moment_when_it_is_sent_however_long_its_pages_were_open(server, new_page):
    victim, offender = account(), account()
    table = dealt_table([victim, offender, account(), account()], "private", pace="untimed")
    page = TablePage(new_page(DESKTOP)).open(server, table, victim).page
    page.locator("#chat-button").click()
    with page.context.expect_page() as opened:
        page.get_by_label(re.compile(f"Report .?{offender.player.name}")).click()
    opened.value.get_by_label("Abuse in chat").check()
    play_on(table, lambda state: len(state.hand.plays) == 6)
    say(table, victim, *map(str, range(30)))
    say(table, offender, "you fool")
    press(opened.value, "Send the report")
    filed = Report.objects.get(reporter=victim.id)
    assert (filed.played, filed.quotes.last().text, filed.left_out) == (6, "you fool", 11)


@pytest.mark.once
def test_a_suspended_guest_is_sent_from_the_table_appeals_and_is_let_back(server, new_page):
    person, staff = guest(), moderator()
    table = TablePage(new_page(PHONE)).open(server, dealt_table([person], "solo"), person)
    desk, page = desk_of(staff, new_page, server, PHONE), table.page
    desk.goto(f"{server.url}/admin/players/{person.id}/")
    desk.get_by_label("Suspension").check()
    desk.get_by_label("Reason").fill("Threats.")
    press(desk, "Give the sanction")
    expect(page.get_by_text(re.compile("You are suspended until .* Threats.")).first).to_be_visible()
    page.reload()
    page.get_by_label("Why should it be undone?").fill("It was a quotation.")
    press(page, "Send the appeal")

    desk.goto(f"{server.url}/admin/sanctions/?show=appealed")
    desk.get_by_role("link", name="Suspension for").first.click()
    desk.get_by_label("Your reason").fill("So it was.")
    press(desk, "Undo the sanction")
    page.reload()
    expect(page.get_by_text("A moderator has undone your suspension. So it was.")).to_be_visible()


@pytest.mark.once
@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_every_page_is_accessible_and_fits(server, new_page, device, scheme):
    boss, offender, victim = admin(), account(), account()
    table = dealt_table([offender, victim], "private", pace="untimed")
    ChatMessage.objects.create(table_id=table, player_id=offender.id, text="w" * 200)
    report(victim, offender, {"table": table}, text="w" * 300)
    given = sanction(boss, offender, "mute")
    offender.client.post("/standing/", {f"{given.id}-text": "Sorry."})
    Sanction.objects.create(player_id=boss.id, by_id=boss.id, kind="warning", reason="w" * 300, until=given.until)
    Agreement.objects.create(player_id=offender.id, matches=1, choices=60, agreed=50, floor=0.6)
    figures = {"meetings": 3, "expected": 1, "occasions": 2, "favours": 1, "usual": 0, "points": 1, "surprise": 3}
    pair = Pair.objects.create(giver_id=offender.id, taker_id=victim.id, **figures)
    case = Report.objects.get(reporter_id=victim.id).case_id
    rows = {"reports": case, "tables": table, "players": offender.id, "sanctions": given.id}
    rows |= {"agreement": offender.id, "pairs": pair.id}
    paths = [f"/report/?table={table}", "/standing/", "/admin/", "/admin/audit/"]
    paths += [path for slug, row in rows.items() for path in (f"/admin/{slug}/", f"/admin/{slug}/{row}/")]
    page = desk_of(boss, new_page, server, device, color_scheme=scheme)
    for path in paths:
        assert page.goto(server.url + path).ok
        assert axe_violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], path
