from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from accounts.models import Player
from games.models import ChatMessage
from games.writing import submit
from hearts.cards import pretty
from hearts.rules import Rules
from hearts.table import commands as c
from replays.access import timeline_for
from replays.incidents import incidents_in
from tests.ranked.matches import finished_try
from tests.replays.games import BOTS, finished, midway, page_data
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest
from web.words import say

pytestmark = pytest.mark.django_db


def test_a_running_match_shows_the_same_bytes_however_far_its_hidden_hand_has_gone():
    ada = guest()
    table = open_match("public", (ada.id, *BOTS), Rules())
    assert "Nothing to replay yet" in ada.client.get(f"/replays/{table}/").text
    play_on(table, lambda state: state.hands_played == 1 and state.hand)
    dealt = ada.client.get(f"/replays/{table}/?hand=2")
    play_on(table, midway(1))
    assert page_data(ada.client.get(f"/replays/{table}/?hand=2")) == page_data(dealt)
    assert {entry["event"].get("hand", 1) for entry in page_data(dealt)["entries"]} == {1}
    assert "ETag" not in dealt
    pictures = [Client().get(f"/replays/{table}/picture.png?hand={hand}").content for hand in (1, 2)]
    assert pictures[0] == pictures[1]


def test_a_finished_replay_keeps_its_etag_until_something_on_the_page_changes():
    ada, other = account(), guest()
    table = finished("public", ada)
    url = f"/replays/{table}/"
    tag = ada.client.get(url)["ETag"]
    again = ada.client.get(url, headers={"If-None-Match": tag})
    assert (again.status_code, again.content) == (304, b"")
    assert "private" in again["Cache-Control"]
    assert other.client.get(url, headers={"If-None-Match": tag}).status_code == 200
    tag = other.client.get(url)["ETag"]
    Player.objects.filter(id=ada.id).update(name="Deleted player")
    renamed = other.client.get(url, headers={"If-None-Match": tag})
    assert page_data(renamed)["sitters"][0]["name"] == "Deleted player"
    submit(table, c.Void())
    assert "Void" in other.client.get(url, headers={"If-None-Match": renamed["ETag"]}).text


def test_names_and_notices_stay_text():
    hostile = '</script><b x="1">'
    table = finished("public", guest(hostile))
    submit(table, c.SendNotice(ChatMessage.objects.create(table_id=table, text=hostile).id))
    response = Client().get(f"/replays/{table}/")
    assert '<b x="1">' not in response.text
    assert page_data(response)["sitters"][0]["name"] == hostile


def test_moderators_actions_are_shown_where_they_happened():
    ada, bo = guest("Ada"), guest("Bo")
    table = open_match("public", (ada.id, bo.id, "casual", "casual"), Rules())
    played = len(play_on(table, midway(0)).hand.plays)
    notice = ChatMessage.objects.create(table_id=table, text="Keep it {friendly}.")
    for command in (c.Pause(), c.SendNotice(notice.id), c.Resume(), c.Remove(bo.id)):
        submit(table, command)
    play_on(table, midway(1))
    submit(table, c.Void())
    assert [(say(message), *rest) for message, *rest in incidents_in(timeline_for(table, None))] == [
        ("A moderator paused the table.", True, 1, played),
        ("A moderator sent a notice: “Keep it {friendly}.”", True, 1, played),
        ("A moderator let play go on.", True, 1, played),
        ("A moderator removed Bo.", True, 1, played),
        ("A moderator closed the table.", True, 2, 0),
        ("A moderator voided the match.", True, 2, 0),
    ]
    page = ada.client.get(f"/replays/{table}/").text
    assert f"/report/?table={table}&amp;player={bo.id}" in page
    assert f"player={ada.id}" not in page


def test_a_shared_link_has_a_preview_of_its_position():
    table = finished("private", guest("Ada"))
    (played,) = timeline_for(table, None).hands
    seat, card = played.hand.plays[9]
    page = Client().get(f"/replays/{table}/?hand=1&card=9&junk=1").text
    assert 'og:title" content="Ada, Comet, Orion and Vega play Hearts"' in page
    assert f"Hand 1, trick 3: {played.sitters[seat].name} is about to play the {pretty(card)}." in page
    assert f'og:image" content="http://testserver/replays/{table}/picture.png?hand=1&amp;card=9"' in page
    assert 'content="noindex"' in page
    pictures = [Client().get(f"/replays/{table}/picture.png?hand=1&card={card}").content for card in (9, 10, 52)]
    assert len(set(pictures)) == 3
    assert Image.open(BytesIO(pictures[0])).size == (1200, 630)


def test_a_position_that_makes_no_sense_still_opens_the_game():
    table = finished("solo", guest())
    for query in ("hand=0", "hand=99&card=999", "hand=x&card=-1&seat=9", "hand=²", f"hand={'9' * 5000}", "card=%00"):
        for page in ("", "picture.png"):
            assert Client().get(f"/replays/{table}/{page}?{query}").status_code == 200
    assert Client().get("/replays/nosuchtable1/").status_code == 404


def test_no_page_shows_todays_deals_to_someone_who_has_not_finished_them():
    done, other = account(), account()
    table = finished_try(done.player)
    assert done.client.get(f"/replays/{table}/").status_code == 200
    assert other.client.get(f"/replays/{table}/").status_code == 403
    for person in (done, other):
        assert person.client.get(f"/replays/{table}/picture.png").status_code == 403
        assert person.client.post("/replays/try/", {"table": table, "hand": 1, "seat": 2}).status_code == 403
    for page in ("/replays/", f"/replays/?player={done.player.name}", f"/players/{done.id}/"):
        assert table in done.client.get(page).text
        assert table not in other.client.get(page).text
