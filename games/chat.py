"""Talk at a table. It stands outside the log, so that it can be erased."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from django.db import transaction

from accounts.models import Bar, Player
from accounts.standing import require_not_barred
from games import broadcast, log
from games.live.protocol import MAX_CHAT_LENGTH, ChatLine
from games.models import ChatMessage
from games.writing import submit
from hearts.messages import Message
from hearts.refusal import Refusal
from hearts.table.commands import SendNotice
from hearts.table.state import State
from web.limits import Limit
from words.marking import phrase, plural

SHOWN_LINES = 50
MESSAGES = Limit("chat", "6/10 seconds", "You are sending messages too quickly.")
# One is stored as its id, which is its English, and shown to each reader in their language.
QUICK_PHRASES = {
    message.id: message
    for message in (
        phrase("Hello!"),
        phrase("Good luck!"),
        phrase("Well played!"),
        phrase("Ouch!"),
        phrase("Oops!"),
        phrase("Watch the moon!"),
        phrase("Thanks!"),
        phrase("Sorry, one moment."),
        phrase("Good game!"),
    )
}


def voice(state: State, player: int | None, guest: bool) -> tuple[Literal["free", "phrases", "none"], Message | None]:
    """What someone who is not muted may say here, and why no more."""
    if player is None or player in state.barred:
        return "none", phrase("You can't talk at this table.")
    if state.status == "playing" and state.seat_of(player) is None:
        return "none", phrase("Spectators can't talk during a match.")
    if guest and not state.policy.guests_type:
        return "phrases", phrase("Sign in to write your own messages here.")
    return "free", None


def say(table: str, player_id: int, text: str) -> None:
    require_not_barred(player_id, Bar.From.CHAT)
    allowed, reason = voice(log.load(table), player_id, Player.objects.get(id=player_id).is_guest)
    if reason and not (allowed == "phrases" and text in QUICK_PHRASES):
        raise Refusal("forbidden", reason)
    text = _cleaned(text)
    MESSAGES.count(player_id)
    _post(table, player_id, text)


@transaction.atomic
def send_notice(table: str, text: str) -> None:
    """A moderator's notice to the table: a line of chat from nobody, and an event that points to it."""
    submit(table, SendNotice(_post(table, None, _cleaned(text)).id))


def recent_lines(table: str) -> list[ChatLine]:
    """As they are stored. `games.live.wording` words them for a reader."""
    messages = ChatMessage.objects.filter(table_id=table).select_related("player").order_by("-id")[:SHOWN_LINES]
    return [
        ChatLine(line.id, line.at.timestamp(), line.player_id, line.player.name if line.player else "", line.text)
        for line in reversed(messages)
    ]


def with_lines(tables: Iterable[str]) -> set[str]:
    return set(ChatMessage.objects.filter(table__in=list(tables)).values_list("table", flat=True).distinct())


def _post(table: str, player_id: int | None, text: str) -> ChatMessage:
    message = ChatMessage.objects.create(table_id=table, player_id=player_id, text=text)
    transaction.on_commit(lambda: broadcast.announce(broadcast.NewChat(table)))
    return message


def _cleaned(text: str) -> str:
    text = " ".join("".join(" " if unicodedata.category(char) == "Cc" else char for char in text).split())
    if not 0 < len(text) <= MAX_CHAT_LENGTH:
        raise Refusal(
            "chat_length",
            plural(
                "A message has 1 to {count} character.", "A message has 1 to {count} characters.", count=MAX_CHAT_LENGTH
            ),
        )
    return text
