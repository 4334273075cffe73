"""Moderators and admins, and what they press."""

import re

import httpx
from django.contrib.auth.models import Group

from games.models import ChatMessage
from games.writing import submit
from hearts.table.commands import Ready
from moderation.admin.site import site
from moderation.models import Case, Sanction
from moderation.staff import GROUP
from tests.support.matches import open_match
from tests.support.people import account

PAGE = {"Accept": "text/html"}
LISTS = [one.slug for one in site._registry.values()]
EXPORTS = [one.slug for one in site._registry.values() if one.exported]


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


def crawl(person):
    """Every page that the admin's own links lead to, and every export."""
    pages, queue = {}, ["/admin/"]
    while queue:
        path = queue.pop()
        if path not in pages:
            response = person.client.get(path, headers=PAGE, follow=True)
            assert response.status_code == 200, path
            pages[path] = response.text
            queue += re.findall(r'href="(/admin/[^"?]*)"', response.text)
            queue += [path.partition("?")[0] + query for query in re.findall(r'href="(\?hand=\d+)', response.text)]
    return pages | {slug: person.client.post(f"/admin/{slug}/export/").text for slug in EXPORTS}


def say(table, person, *texts):
    ChatMessage.objects.bulk_create(ChatMessage(table_id=table, player_id=person.id, text=text) for text in texts)


def post_to(server, person, path, fields):
    """Through a real server, whose sockets then hear of it."""
    return post_at(server.url, person, path, fields)


def post_at(url, person, path, fields):
    token = "a" * 32
    headers = {"Cookie": f"{person.cookie}; csrftoken={token}", "X-CSRFToken": token}
    return httpx.post(url + path, data=fields, headers=headers, timeout=60, trust_env=False)
