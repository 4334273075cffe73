from datetime import timedelta

from django.utils import timezone

from accounts.models import Bar, Block
from accounts.standing import announce_change
from games import chat
from tests.support.hands import refused
from tests.support.matches import open_match
from tests.support.people import account, guest


def test_who_may_say_what(db):
    visitor, member, watcher = guest(), account(), account()
    public = open_match("public", [visitor.id, member.id, "casual", "casual"])
    private = open_match("private", [visitor.id, member.id, "casual", "casual"])
    chat.say(public, visitor.id, "Good luck!")
    chat.say(public, member.id, "  <b>mind</b>\nthe\x00queen ")
    chat.say(private, visitor.id, "anything")
    for player, text, reason in [
        (visitor, "anything", "Sign in"),
        (watcher, "Hello!", "Spectators"),
        (member, "x" * 201, "1 to 200"),
        (member, " ", "1 to 200"),
    ]:
        with refused(reason):
            chat.say(public, player.id, text)
    assert [line.text for line in chat.recent_lines(public)] == ["Good luck!", "<b>mind</b> the queen"]


def test_the_seventh_message_in_ten_seconds_is_refused(db):
    member = account()
    table = open_match("public", [member.id, "casual", "casual", "casual"])
    with refused("too quickly"):
        for _ in range(100):
            chat.say(table, member.id, "Hello!")
    assert len(chat.recent_lines(table)) == 6


def test_chat_reaches_every_process_but_not_those_who_block_the_speaker(server, connect):
    speaker, listener, blocker = (account() for _ in range(3))
    Block.objects.create(player=blocker.player, blocked=speaker.player)
    table = open_match("public", [speaker.id, listener.id, blocker.id, "casual"])
    first, second = connect(server.urls[0], table, speaker), connect(server.urls[-1], table, listener)
    third = connect(server.urls[-1], table, blocker)
    first.send("say", text="one")
    assert second.until_frame("chat")["lines"][0]["name"] == speaker.player.name
    second.send("say", text="two")
    assert [line["text"] for line in third.until_frame("chat")["lines"]] == ["two"]
    assert [line["text"] for line in connect(server.urls[-1], table, blocker).frames[0]["chat"]] == ["two"]


def test_bars_take_hold_on_an_open_socket(server, connect):
    member = account()
    client = connect(server.url, open_match("public", [member.id, "casual", "casual", "casual"]), member)

    def bar(kind):
        until = timezone.now() + timedelta(hours=1)
        Bar.objects.create(player=member.player, barred_from=kind, until=until, reason="Insults.")
        announce_change(member.id)

    bar("chat")
    client.until(lambda: client.frames[-1].get("viewer", {}).get("chat") == "none")
    assert "Insults." in client.send("say", text="Hello!")["message"]
    bar("site")
    assert client.until_frame("goodbye")["code"] == "suspended"
