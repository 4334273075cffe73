"""Moderators and admins, and what they press."""

import httpx
from django.contrib.auth.models import Group

from games.writing import submit
from hearts.table.commands import Ready
from moderation.models import Case, Sanction
from moderation.staff import GROUP
from tests.support.matches import open_match
from tests.support.people import account

PAGE = {"Accept": "text/html"}


def moderator(name=None):
    person = account(name, is_staff=True)
    person.player.user.groups.add(Group.objects.get(name=GROUP))
    return person


def admin(name=None):
    return account(name, is_staff=True, is_superuser=True)


def dealt_table(people, kind="ranked", **options):
    """A match whose first hand has been dealt. Bots fill the seats that `people` leave."""
    table = open_match(kind, [person.id for person in people] + ["casual"] * (4 - len(people)), **options)
    for person in people:
        submit(table, Ready(1), person.id)
    return table


def impose(by, person, kind, length="1 day", reason="Insults in chat."):
    fields = {"impose": "1", "kind": kind, "length": length, "reason": reason}
    return by.client.post(f"/admin/players/{person.id}/", fields)


def sanction(by, person, kind, **fields):
    assert impose(by, person, kind, **fields).status_code == 302
    return Sanction.objects.filter(player_id=person.id).first()


def answer(by, sanction, button, reason="On a second look."):
    return by.client.post(f"/admin/sanctions/{sanction.id}/", {"answer": button, "reason": reason})


def intervene(by, table, button, reason="Abuse."):
    return by.client.post(f"/admin/tables/{table}/", {"intervene": button, "reason": reason})


def report(by, about, query=None, topic="abuse", text=""):
    fields = {"subject": about.id, "topic": topic, "text": text}
    return by.client.post("/report/", fields, query_params=query or {"player": about.id})


def settle(by, about, **fields):
    case = Case.objects.filter(subject_id=about.id).latest("id")
    return by.client.post(f"/admin/reports/{case.id}/", {"last_read": case.reports.last().id} | fields)


def read(person, path="/"):
    return person.client.get(path, headers=PAGE).text


def post_to(server, person, path, fields):
    """Through a real server, whose sockets then hear of it."""
    token = "a" * 32
    headers = {"Cookie": f"{person.cookie}; csrftoken={token}", "X-CSRFToken": token}
    return httpx.post(server.url + path, data=fields, headers=headers, timeout=60, trust_env=False)
