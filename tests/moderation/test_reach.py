"""Staff read nothing of their own case, and nothing of today's deals until they have played them."""

import re

import pytest

from accounts.merging import merge
from games import log
from moderation.models import Agreement, Pair, Report
from tests.moderation.staff import (
    LISTS,
    admin,
    crawl,
    dealt_table,
    intervene,
    moderator,
    read,
    report,
    sanction,
    say,
    settle,
)
from tests.ranked.matches import finished_try
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def build_a_case(accused, boss):
    """Every secret word has "whistle" in it."""
    former, witness = guest("Earlier Self"), account()
    report(witness, former, text="whistle as a guest")
    settle(boss, former, settle="dismiss", note="whistle about the guest")
    merge(former.player, accused.player)
    report(witness, accused, text="whistle")
    settle(boss, accused, settle="uphold", note="whistle in a note")
    report(witness, accused, text="whistle again")
    given = sanction(boss, accused, "warning", reason="whistle in a reason")
    accused.client.post("/standing/", {f"{given.id}-text": "whistle in an appeal"})
    read(accused)
    Agreement.objects.create(player_id=accused.id, matches=1, choices=60, agreed=50, floor=0.6)
    figures = {"meetings": 3, "expected": 1, "occasions": 1, "favours": 1, "usual": 0, "points": 1, "surprise": 3}
    pair = Pair.objects.create(giver_id=witness.id, taker_id=accused.id, **figures)
    return [f"sanctions/{given.id}", f"pairs/{pair.id}", f"agreement/{accused.id}"]


@pytest.mark.parametrize(("make", "own"), [(moderator, True), (admin, True), (moderator, False)])
def test_no_page_search_count_or_export_tells_of_a_case_that_is_out_of_reach(make, own):
    accused, boss = make(), admin()
    reader = accused if own else moderator()
    rows = build_a_case(accused, boss)
    pages = crawl(reader) | {slug: read(reader, f"/admin/{slug}/?q=%23{accused.id}") for slug in LISTS}
    for path, text in pages.items():
        assert not re.search('whistle|Upheld reports|Dismissed reports|"uphold"|"dismiss"', text), path
        assert not any(f"/admin/{row}/" in text for row in rows), path
    assert {reader.client.get(f"/admin/{row}/").status_code for row in rows} == {403, 404}
    assert "No players here" in read(reader, "/admin/players/?show=sanctioned")
    counts = reader.client.get("/admin/").context
    assert (counts["report_count"], counts["appeal_count"]) == (0, 0)
    assert "whistle in a note" in crawl(boss)["audit"]
    assert {boss.client.get(f"/admin/{row}/").status_code for row in rows} == {200}


def test_nobody_reads_why_staff_acted_on_a_table_where_they_played():
    playing, other = moderator(), moderator()
    table = dealt_table([playing, account()])
    intervene(admin(), table, "void", "whistle")
    assert "whistle" not in "".join(crawl(playing).values())
    assert "whistle" in read(other, f"/admin/tables/{table}/")


def test_todays_scores_and_talk_stay_hidden_from_staff_until_they_have_played():
    boss, player = admin(), account()
    table = finished_try(player.player)
    say(table, player, "spoiler")
    report(account(), player, {"table": table})
    paths = [f"tables/{table}", f"players/{player.id}", f"reports/{Report.objects.get().case_id}"]
    totals = [f'<td class="number">{total}</td>' for total in log.load(table).totals]

    pages = crawl(boss)
    assert not any(word in text for text in pages.values() for word in ("spoiler", ">Won<", f"/replays/{table}"))
    assert not any(total in pages[f"/admin/tables/{table}/"] for total in totals)
    finished_try(boss.player)
    assert all("spoiler" in read(boss, f"/admin/{path}/") for path in paths)
    assert all(total in read(boss, f"/admin/tables/{table}/") for total in [*totals, ">Won<"])
