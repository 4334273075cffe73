import pytest

from accounts.merging import merge
from accounts.signals import erasing, exporting
from games import log
from hearts.table import events as e
from moderation.models import AuditEntry, Case, Quote, Report, Sanction
from tests.moderation.staff import admin, dealt_table, moderator, read, report, say, settle
from tests.support.matches import play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def test_a_guests_report_carries_the_position_and_the_chat():
    victim, offender = guest(), account("Grumble")
    table = dealt_table([victim, offender], "public")
    play_on(table, lambda state: len(state.hand.plays) >= 6)
    say(table, offender, "you fool")
    say(table, victim, *(f"line {n}" for n in range(30)))
    assert report(victim, offender, {"table": table}, text="Insults").status_code == 302
    filed, state = Report.objects.get(), log.load(table)
    assert (filed.table_id, filed.seq, filed.hand, filed.played) == (table, state.seq, 1, len(state.hand.plays))
    assert [quote.text for quote in filed.quotes.all()] == ["you fool", *(f"line {n}" for n in range(10, 30))]
    page = read(moderator(), f"/admin/reports/{filed.case_id}/")
    assert "you fool" in page and "Insults" in page and f"/admin/tables/{table}/" in page


def test_a_report_from_a_replay_names_that_position():
    victim, offender = account(), account()
    table = dealt_table([victim, offender])
    play_on(table)
    cards = [entry for entry in log.read(table) if isinstance(entry.event, e.CardPlayed) and entry.event.hand == 2]
    say(table, offender, "afterwards")
    report(victim, offender, {"table": table, "seq": cards[8].seq, "player": offender.id})
    filed = Report.objects.get()
    assert (filed.hand, filed.played, filed.quotes.get().text) == (2, 9, "afterwards")
    assert f"/replays/{table}/?hand=2&amp;card=9" in read(moderator(), f"/admin/reports/{filed.case_id}/")


def test_reports_on_one_person_merge_and_each_reporter_hears_the_outcome_once():
    offender, first, second, staff = account("Grumble"), guest(), account(), moderator()
    for reporter in (first, first, second):
        report(reporter, offender)
    assert (Case.objects.count(), Report.objects.count()) == (1, 3)
    assert "Waiting for a moderator" in read(first, "/standing/")
    assert settle(staff, offender, impose="1", kind="mute", length="1 hour", reason="Insults.").status_code == 302
    for reporter in (first, second):
        assert "A moderator has acted on your report about Grumble" in read(reporter)
        assert "has acted" not in read(reporter)
        assert "Action taken" in read(reporter, "/standing/")
    assert [entry.action for entry in AuditEntry.objects.all()] == ["sanction", "uphold"]
    report(second, offender, topic="name")
    settle(staff, offender, settle="dismiss")
    assert list(Case.objects.order_by("id").values_list("outcome", flat=True)) == ["upheld", "dismissed"]
    assert "took no action" in read(second)
    assert "took no action" not in read(first)


def test_two_moderators_cannot_both_settle_and_no_report_is_settled_unread():
    offender, staff = account(), moderator()
    report(guest(), offender)
    seen = Report.objects.get().id
    report(guest(), offender)
    mute = {"impose": "1", "kind": "mute", "length": "1 day", "reason": "Typed with care."}
    late = settle(staff, offender, last_read=seen, **mute)
    assert "Another report has just come in" in late.text and "Typed with care." in late.text
    assert Case.objects.get().outcome == ""
    settle(staff, offender, **mute)
    assert "Another moderator has just settled" in settle(moderator(), offender, **mute).text
    assert Sanction.objects.count() == 1


def test_nobody_sees_or_settles_a_report_about_themselves_and_only_an_admin_one_about_staff():
    accused, boss = moderator("Accused"), admin("Boss")
    for subject in (accused, boss):
        report(account(), subject, text="whistle")
    for reader, subject in [(accused, accused), (moderator(), accused), (boss, boss)]:
        assert settle(reader, subject, settle="dismiss").status_code == 404
        assert subject.player.name not in reader.client.post("/admin/reports/export/").text
        link = f"/admin/reports/{Case.objects.get(subject_id=subject.id).id}/"
        assert all(link not in read(reader, f"/admin/{path}") for path in ("", "reports/", f"players/{subject.id}/"))
    assert settle(boss, accused, settle="dismiss").status_code == 302


@pytest.mark.parametrize("query", ["table=no-such-table", "table=a/b", "player=x", "seq=-1", "table=%00"])
def test_a_broken_link_gets_a_reason(query):
    response = guest().client.get(f"/report/?{query}")
    assert response.status_code in (400, 404)
    assert "no such table" in response.text or "link is broken" in response.text


def test_only_someone_else_who_was_at_the_table_can_be_reported():
    reporter, opponent, stranger = account(), account("Opponent"), account()
    table = dealt_table([reporter, opponent])
    for subject in (reporter, stranger):
        refused = report(reporter, subject, {"table": table}, text="kept for me")
        assert refused.status_code == 400 and "kept for me" in refused.text
    assert "Nobody to report" in read(reporter, f"/report/?player={10**30}")
    assert "Opponent" in read(reporter, "/report/")
    assert report(reporter, opponent, text="x" * 1001).status_code == 400
    assert not Report.objects.exists()
    assert report(reporter, opponent, {"table": table, "seq": 10**30}, text="x\r\n" * 500).status_code == 302


def test_reports_are_limited():
    reporter, subject = guest(), account()
    assert [report(reporter, subject, text=str(n)).status_code for n in range(11)] == [302] * 10 + [429]


def test_signing_in_joins_a_guests_case_to_the_accounts():
    visitor, holder = guest(), account()
    for subject in (visitor, holder):
        report(account(), subject)
    merge(visitor.player, holder.player)
    assert Case.objects.get().subject_id == holder.id
    report(account(), holder, {"player": visitor.id})
    assert Case.objects.get().reports.count() == 3


def test_a_players_data_has_their_reports_and_none_about_them_and_erasing_removes_their_words():
    victim, offender = account(), account("Grumble")
    table = dealt_table([victim, offender], "private")
    say(table, victim, "mine")
    say(table, offender, "theirs")
    report(victim, offender, {"table": table}, text="my words")

    def data(person):
        return {name: rows for _, part in exporting.send(None, player=person.player) for name, rows in part.items()}

    assert [(row["about"], row["text"]) for row in data(victim)["reports_filed"]] == [("Grumble", "my words")]
    assert data(offender)["reports_filed"] == []
    erasing.send(None, player=victim.player)
    assert (Report.objects.get().text, Quote.objects.get().text) == ("", "theirs")
