"""On a real server: in the second run, two web processes on PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import DatabaseError, connection

from moderation.models import AuditEntry, Case, Sanction
from tests.moderation.staff import PAGE, moderator, post_at
from tests.support.people import account


def give(url, staff, person, kind):
    fields = {"impose": "1", "kind": kind, "length": "1 day", "reason": "Why."}
    assert post_at(url, staff, f"/admin/players/{person.id}/", fields).status_code == 302


def undo(url, staff, sanction):
    assert (
        post_at(url, staff, f"/admin/sanctions/{sanction.id}/", {"answer": "undo", "reason": "Ok."}).status_code == 302
    )


def at_once(server, act, things):
    """Each goes to the next web process."""
    with ThreadPoolExecutor(len(things)) as pool:
        return list(pool.map(act, server.urls * len(things), things))


def test_a_suspension_and_its_undoing_reach_the_pages_of_every_web_process(server):
    person, staff = account(), moderator()

    def statuses():
        headers = PAGE | {"Cookie": person.cookie}
        return {
            httpx.get(f"{url}/lobby/", headers=headers, timeout=60, trust_env=False).status_code for url in server.urls
        }

    assert len(server.urls) == (2 if connection.vendor == "postgresql" else 1)
    assert statuses() == {200}
    give(server.urls[0], staff, person, "suspension")
    assert statuses() == {403}
    undo(server.urls[-1], staff, person.player.sanctions.get())
    assert statuses() == {200}


def test_name_resets_given_and_undone_at_once_leave_the_first_name(server):
    person, staff = account(), [moderator() for _ in range(4)]
    name = person.player.name
    at_once(server, lambda url, by: give(url, by, person, "name"), staff)
    resets = list(Sanction.objects.filter(player=person.id))
    assert len({reset.old_name for reset in resets}) == 4
    at_once(server, lambda url, reset: undo(url, staff[0], reset), resets)
    person.player.refresh_from_db()
    assert person.player.name == name


def test_reports_made_at_once_all_join_one_case(server):
    offender = account()
    fields = {"subject": offender.id, "topic": "abuse"}
    at_once(
        server,
        lambda url, by: post_at(url, by, f"/report/?player={offender.id}", fields),
        [account() for _ in range(4)],
    )
    assert Case.objects.get(subject=offender.id).reports.count() == 4


def test_the_servers_own_database_refuses_to_change_the_audit_log(server):
    person, staff = account(), moderator()
    for url in server.urls:
        give(url, staff, person, "warning")
    statements = ["UPDATE moderation_auditentry SET note = ''", "DELETE FROM moderation_auditentry"]
    if connection.vendor == "postgresql":
        statements += ["TRUNCATE moderation_auditentry"]
    for statement in statements:
        with pytest.raises(DatabaseError, match="append-only"), connection.cursor() as cursor:
            cursor.execute(statement)
    notes = AuditEntry.objects.filter(subject=person.id).values_list("note", flat=True)
    assert list(notes) == ["Warning for 1 day.\nWhy."] * len(server.urls)
