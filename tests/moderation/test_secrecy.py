"""What staff can't see or do, superusers included."""

import csv
import io
import re

import pytest

from accounts.models import Player
from daily import tries
from games import log
from games.embargo import today
from games.models import ChatMessage
from games.writing import submit
from hearts.cards import DECK, pretty
from hearts.table.commands import Ready
from moderation.models import Agreement, Pair, Sanction
from tests.moderation.staff import EXPORTS, LISTS, admin, answer, crawl, dealt_table, intervene, read, report, sanction
from tests.ranked.matches import finished_try
from tests.support.matches import play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db

MARKUP = '<img src=x onerror="alert(1)">'


def cards_in(text):
    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)
    return {card for card in DECK if pretty(card) in text or re.search(rf"\b{card}\b", text)}


def test_no_page_or_export_shows_a_hidden_card_or_the_secret():
    boss, people = admin(), [account() for _ in range(4)]
    table = dealt_table(people)
    state = play_on(table, lambda state: len(state.hand.plays) == 9)
    report(people[0], people[1], {"table": table})
    pages = crawl(boss)
    assert f"/admin/tables/{table}/?hand=1" in pages
    everything = "".join(pages.values())
    assert cards_in(everything) == {card for _, card in state.hand.plays}
    assert state.opened.secret not in everything
    assert not any(person.session_key in everything for person in people)

    play_on(table, lambda state: state.number == 2 and state.hand is not None)
    assert cards_in(read(boss, f"/admin/tables/{table}/?hand=1")) == set(DECK)
    assert cards_in(read(boss, f"/admin/tables/{table}/?hand=2")) == set()


def test_todays_deals_stay_hidden_from_staff_until_they_have_finished_them():
    boss, table = admin(), finished_try(account().player)
    assert cards_in("".join(crawl(boss).values()) + read(boss, f"/admin/tables/{table}/?hand=1")) == set()
    finished_try(boss.player)
    assert cards_in(read(boss, f"/admin/tables/{table}/?hand=1")) == set(DECK)


def test_an_admins_own_daily_table_hides_the_other_hands():
    boss = admin()
    table = tries.start(boss.player, today()).table_id
    submit(table, Ready(1), boss.id)
    assert log.load(table).hand is not None
    assert cards_in(read(boss, f"/admin/tables/{table}/?hand=1")) == set()


@pytest.mark.parametrize(
    "probe",
    ["events__payload__contains=QS", "table__events__payload__regex=.", "user__password__startswith=p", "_to_field=id"],
)
def test_no_filter_reaches_past_the_lists_own(probe):
    boss = admin()
    assert {boss.client.get(f"/admin/{slug}/?{probe}").status_code for slug in LISTS} == {400}
    assert {boss.client.post(f"/admin/{slug}/export/?{probe}").status_code for slug in EXPORTS} == {400}


def test_search_does_not_look_in_the_log():
    table = dealt_table([account(), account()])
    for term in (log.load(table).opened.secret, "hand_dealt", '"QS"'):
        assert table not in admin().client.get("/admin/tables/", {"q": term}).text


def test_there_is_no_page_for_users_sessions_or_events():
    boss, seated = admin(), account(email="seated@hearts.test", password="a hash")
    user = seated.player.user
    stock = [f"accounts/user/{user.id}/password/", "auth/user/", "auth/group/", "account/emailaddress/add/"]
    stock += ["mfa/authenticator/", "sessions/session/", "games/event/", "password_change/", "autocomplete/"]
    assert {boss.client.get(f"/admin/{path}").status_code for path in stock} == {404}
    everything = "".join(crawl(boss).values())
    assert user.email not in everything and user.password not in everything
    extra = {"appoint": "1", "role": "player", "password": "mine", "email": "mine@hearts.test", "username": "mine"}
    boss.client.post(f"/admin/players/{seated.id}/", extra)
    before = (user.password, user.email, user.username)
    user.refresh_from_db()
    assert (user.password, user.email, user.username) == before


def fill_with(text):
    """Put `text` everywhere that people's words go, names included."""
    boss, victim, offender = admin(), guest(), guest()
    Player.objects.update(name=text[:40])
    table = dealt_table([victim, offender], "private")
    ChatMessage.objects.create(table_id=table, player_id=offender.id, text=text)
    boss.client.post(f"/admin/tables/{table}/", {"notice": "1", "text": text})
    report(victim, offender, {"table": table}, text=text)
    for _ in range(2):
        offender.client.post("/standing/", {f"{sanction(boss, offender, 'mute', reason=text).id}-text": text})
    answer(boss, Sanction.objects.first(), "refuse", text)
    intervene(boss, table, f"remove {victim.id}", text)
    Agreement.objects.create(player_id=offender.id, matches=1, choices=60, agreed=50, floor=0.6)
    figures = {"meetings": 3, "expected": 1, "favours": 1, "occasions": 1, "usual": 0, "points": 1, "surprise": 3}
    Pair.objects.create(giver_id=offender.id, taker_id=victim.id, **figures)
    return boss, victim, offender


def test_names_chat_and_reports_stay_text_in_pages():
    boss, victim, offender = fill_with(MARKUP)
    pages = {path: text for path, text in crawl(boss).items() if path not in EXPORTS}
    pages |= {"letters": read(offender, "/standing/") + read(victim, "/standing/"), "report": read(victim, "/report/")}
    pages["search"] = boss.client.get("/admin/players/", {"q": MARKUP}).text
    for path, text in pages.items():
        assert "<img src=x" not in text and 'onerror="' not in text, path
        assert "&lt;img src=x" in text, path


@pytest.mark.parametrize("text", ['=HYPERLINK("x","y")', "+1,2", "-1\n=2", "@SUM(1)"])
def test_names_chat_and_reports_stay_text_in_exports(text):
    boss, _, _ = fill_with(text)
    for slug in EXPORTS:
        heading, *rows = csv.reader(io.StringIO(boss.client.post(f"/admin/{slug}/export/").text))
        cells = {cell for row in rows for cell in row}
        assert {len(row) for row in rows} == {len(heading)}
        assert f"'{text}" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)
