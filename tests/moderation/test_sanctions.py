from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import names
from accounts.merging import merge
from accounts.models import Bar
from accounts.standing import bars_on
from games import log
from hearts.refusal import Refusal
from moderation.models import Appeal, AuditEntry, Sanction
from tests.moderation.staff import PAGE, admin, answer, dealt_table, impose, moderator, post_to, read, sanction
from tests.support.people import account, guest

BARS = {"warning": [], "mute": ["chat"], "ranked": ["ranked"], "suspension": ["site"], "name": ["name"]}


def appeal(person, given, text="It was my brother."):
    return person.client.post("/standing/", {f"{given.id}-text": text}, headers=PAGE)


@pytest.mark.parametrize("make", [guest, account])
@pytest.mark.parametrize("kind", BARS)
def test_each_sanction_is_explained_audited_and_can_be_undone(db, kind, make):
    person, staff = make(), moderator()
    name = person.player.name
    given = sanction(staff, person, kind, length="1 week", reason="For the reason given.")
    assert abs(given.until - timezone.now() - timedelta(weeks=1)) < timedelta(minutes=5)
    assert list(bars_on(person.id)) == BARS[kind]
    assert "For the reason given." in read(person)
    person.player.refresh_from_db()
    assert (person.player.name == name) == (kind != "name")

    assert answer(staff, given, "undo").status_code == 302
    person.player.refresh_from_db()
    assert (bars_on(person.id), person.player.name) == ({}, name)
    assert "A moderator has undone your" in read(person)
    assert "already been undone" in answer(staff, given, "undo").text
    audit = AuditEntry.objects.values_list("action", "actor", "subject")
    assert list(audit) == [("undo", staff.id, person.id), ("sanction", staff.id, person.id)]


def test_a_sanction_needs_a_reason_and_an_expiry(db):
    person, staff = guest(), moderator()
    assert impose(staff, person, "mute", reason=" \n").status_code == 400
    assert impose(staff, person, "mute", length="").status_code == 400
    assert not Sanction.objects.exists()


def test_a_suspension_shuts_the_site_until_it_expires(db):
    person = account()
    sanction(moderator(), person, "suspension")
    page = person.client.get("/lobby/", headers=PAGE)
    assert page.status_code == 403 and "Insults in chat." in page.text and "Send the appeal" in page.text
    assert person.client.post("/lobby/play/").json()["code"] == "suspended"
    Bar.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert person.client.get("/lobby/").status_code == 200


def test_a_suspension_hands_shared_seats_to_bots_and_leaves_a_solo_match_waiting(db):
    person = account()
    shared, solo = dealt_table([person, account()]), dealt_table([person], "solo")
    sanction(moderator(), person, "suspension")
    assert [gone.reason for gone in log.load(shared).departures] == ["removed"]
    assert log.load(solo).people == [person.id]


def test_undoing_one_of_two_mutes_leaves_the_other(db):
    person, staff = guest(), moderator()
    sanction(staff, person, "mute", length="1 hour", reason="First.")
    answer(staff, sanction(staff, person, "mute", length="1 year"), "undo")
    assert bars_on(person.id)["chat"].reason == "First."


def test_a_reset_name_cannot_be_changed_back_and_leaves_the_sign_in_alone(db):
    person = account("Rudeword")
    sanction(moderator(), person, "name")
    person.player.refresh_from_db()
    assert person.player.user.username == "Rudeword" != person.player.name
    with pytest.raises(Refusal, match="Insults in chat"):
        names.rename(person.player, "Rudeword")


def test_a_reset_is_undone_even_if_the_old_name_has_been_taken(db):
    person, staff = guest("Rudeword"), moderator()
    given = sanction(staff, person, "name")
    account("Rudeword")
    assert answer(staff, given, "undo").status_code == 302
    assert bars_on(person.id) == {}


def test_signing_in_sheds_no_sanction(db):
    visitor, holder, staff = guest(), account(), moderator()
    given = sanction(staff, visitor, "mute")
    merge(visitor.player, holder.player)
    assert list(bars_on(holder.id)) == ["chat"]
    assert "A moderator has muted you" in read(holder)
    assert "Gave a sanction" in read(staff, f"/admin/audit/?q=%23{holder.id}")
    answer(staff, given, "undo")
    assert bars_on(holder.id) == {}


@pytest.mark.parametrize(("button", "outcome", "bars"), [("undo", "Granted", []), ("refuse", "Refused", ["site"])])
def test_a_suspended_guest_appeals_once_and_reads_the_answer(db, button, outcome, bars):
    person, staff = guest(), moderator()
    given = sanction(staff, person, "suspension")
    assert appeal(guest(), given).status_code == 403
    assert appeal(person, given, "").status_code == 400
    assert appeal(person, given).status_code == 302
    assert "It was my brother." in read(staff, "/admin/")
    answer(staff, given, button, "Having read it.")
    assert "only once" in appeal(person, given, "Again").text or button == "undo"
    assert Appeal.objects.get().text == "It was my brother."
    assert f"<b>{outcome}.</b> <bdi>Having read it.</bdi>" in read(person, "/standing/")
    assert list(bars_on(person.id)) == bars


def test_only_an_admin_acts_on_staff_and_nobody_on_themselves_or_an_opponent(db):
    one, other, boss, opponent = moderator(), moderator(), admin(), account()
    dealt_table([one, opponent])
    for by, subject in [(one, other), (one, boss), (one, one), (boss, boss), (one, opponent)]:
        assert impose(by, subject, "mute").status_code == 403
    assert not AuditEntry.objects.exists()
    given = sanction(boss, one, "mute")
    assert [answer(by, given, "undo").status_code for by in (one, other, boss)] == [403, 403, 302]


def test_a_suspended_moderator_has_no_powers(db):
    staff = moderator()
    sanction(admin(), staff, "suspension")
    assert impose(staff, guest(), "mute").status_code == 403


def test_the_middleware_costs_one_query(db):
    person = guest()
    with CaptureQueriesContext(connection) as queries:
        person.client.get("/manifest.webmanifest", headers=PAGE)
    assert len([query for query in queries if "django_session" not in query["sql"]]) == 1


def test_sanctions_reach_open_sockets_on_every_web_process(server, connect):
    person, staff = account(), moderator()
    table = dealt_table([person, account()], "private", pace="untimed")
    sockets = [connect(url, table, person) for url in server.urls]

    def each_gets(condition):
        for socket in sockets:
            socket.until(lambda: any(map(condition, socket.frames)))
            socket.frames.clear()

    def press(path, **fields):
        assert post_to(server, staff, path, fields).status_code == 302

    def give(kind):
        press(f"/admin/players/{person.id}/", impose="1", kind=kind, length="1 day", reason=f"Why: {kind}.")

    give("warning")
    each_gets(lambda frame: frame["type"] == "word" and "Why: warning." in frame["text"])
    give("mute")
    each_gets(lambda frame: frame["type"] == "company" and "Why: mute." in frame["viewer"]["chat_note"])
    assert sockets[-1].send("say", text="Hello!")["code"] == "barred"
    press(f"/admin/sanctions/{Sanction.objects.filter(player_id=person.id).first().id}/", answer="undo", reason="Ok")
    each_gets(lambda frame: frame["type"] == "company" and frame["viewer"]["chat"] == "free")
    give("name")
    each_gets(lambda frame: frame["type"] == "company" and person.player.name not in str(frame["people"]))
    give("suspension")
    each_gets(lambda frame: frame["type"] == "goodbye" and "Why: suspension." in frame["message"])
