import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.identity import players_by_id
from accounts.models import Bar, Block, Player, User
from accounts.signals import erasing
from games import log
from games.models import ChatMessage, Event
from tests.accounts.forms import PASSWORD, sign_in, sign_up, who
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def delete(client, name):
    if "reauthenticate" in client.get("/account/delete/").get("Location", ""):
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/account/delete/", {"name": name})


def every_row():
    return str([list(model.objects.values()) for model in apps.get_models()])


def test_the_download_has_what_each_app_holds_and_no_secret(client, downloads_inline):
    sign_up("Ada", client)
    ada, ben = Player.objects.get(), account("Ben")
    table = open_match("private", [ada.id, ben.id, "casual", "casual"])
    play_on(table)
    ChatMessage.objects.create(table_id=table, player=ada, text="Nice moon")
    ChatMessage.objects.create(table_id=table, player=ben.player, text="Words of Ben")
    Block.objects.create(player=ada, blocked=ben.player)
    answer = client.get("/account/data/")
    data = json.loads(text := answer.getvalue().decode())
    assert answer["Content-Disposition"].startswith("attachment")
    assert (data["account"]["username"], data["blocked"]) == ("Ada", ["Ben"])
    assert [line["text"] for line in data["chat"]] == ["Nice moon"]
    assert table in json.dumps(data["games"])
    assert ada.user.password not in text


def test_nobody_has_nothing_to_download_or_delete(client):
    assert client.get("/account/data/").url == delete(client, "").url == "/accounts/login/"


@pytest.fixture(params=[1, -1], ids=["apps in order", "apps reversed"])
def either_order(request, monkeypatch):
    monkeypatch.setattr(erasing, "receivers", erasing.receivers[:: request.param])


def test_deleting_leaves_the_games_and_no_trace_of_the_person(either_order):
    person, ben = guest("Earlier Self"), account("Ben")
    table = open_match("public", [person.id, ben.id, "casual", "casual"])
    play_on(table)
    sign_up("Adalind")
    sign_in("Adalind", person.client)
    ada = Player.objects.get(name="Adalind")
    User.objects.filter(player=ada).update(email="secret@example.org")
    ChatMessage.objects.create(table_id=table, player=ada, text="My own words")
    Block.objects.create(player=ben.player, blocked=ada)
    events = list(Event.objects.values())

    assert delete(person.client, "adalind").url == "/"
    assert who(person.client) is None
    assert list(Event.objects.values()) == events
    assert players_by_id([person.id])[person.id].name == "Deleted player"
    assert "Deleted player" in ben.client.get(f"/replays/{table}/").text
    rows = every_row().lower()
    assert [trace for trace in ("adalind", "earlier", "secret@", "my own words") if trace in rows] == []
    assert not Block.objects.exists()
    assert sign_in("Adalind").status_code == 200


def test_deleting_gives_up_a_seat_and_a_guest_can_do_it_too():
    person, ben = guest("Quiet Heron"), account()
    table = open_match("public", [person.id, ben.id, "casual", "casual"])
    assert delete(person.client, "Quiet Heron").url == "/"
    assert log.load(table).people == [ben.id]


def test_deleting_needs_the_name_typed():
    person = guest("Quiet Heron")
    assert "Your name is Quiet Heron" in delete(person.client, "yes").text
    assert who(person.client).name == "Quiet Heron"


def test_an_account_must_give_its_password_first(client):
    sign_up("Ada", client)
    client.post("/accounts/reauthenticate/", {"password": "wrong"})
    assert client.post("/account/delete/", {"name": "Ada"}).url.startswith("/accounts/reauthenticate/")
    assert User.objects.exists()


def test_a_sanction_can_not_be_escaped(client):
    sign_up("Ada", client)
    bar = Bar.objects.create(player=Player.objects.get(), barred_from="chat", until=timezone.now() + timedelta(1))
    assert "once that is over" in delete(client, "Ada").text
    bar.until = timezone.now()
    bar.save()
    assert delete(client, "Ada").url == "/"


def test_a_running_ranked_match_can_not_be_escaped_and_nothing_is_lost_by_trying(client, either_order):
    sign_up("Ada", client)
    ada = Player.objects.get()
    table = open_match("ranked", [ada.id, "casual", "casual", "casual"])
    ChatMessage.objects.create(table_id=table, player=ada, text="Hello")
    assert "ranked match" in delete(client, "Ada").text
    assert (who(client), log.load(table).people, ada.chat.count()) == (ada, [ada.id], 1)
