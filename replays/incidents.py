"""What happened at a table besides the cards: moderators' actions, and people coming and going."""

from typing import NamedTuple

from games.models import ChatMessage
from hearts.lineups import in_sentence
from hearts.table import events as e
from replays.timeline import Timeline

_LEAVING = {
    "left": "{} left, and a bot played on.",
    "abandoned": "{} was away too long, and a bot played on.",
}
_CLOSING = {
    "deserted": "Everyone left, and the table closed.",
    "expired": "Time ran out, and the table closed.",
    "moderator": "A moderator closed the table.",
}
_MODERATING = (e.Paused, e.Resumed, e.NoticeSent, e.PlayerBarred, e.MatchVoided)


class Incident(NamedTuple):
    text: str
    by_moderator: bool
    hand: int  # 0 before the first deal; past the last hand if it fell in one that can't be replayed
    card: int  # the number played


def incidents_in(timeline: Timeline) -> list[Incident]:
    found, hand, card, started = [], 0, 0, False
    notices = _notices(timeline)
    for entry in timeline.entries:
        event = entry.event
        if isinstance(event, e.CardPlayed):
            card += 1
        elif isinstance(event, e.HandDealt):
            hand, card = event.hand, 0
        elif isinstance(event, e.MatchStarted):
            started = True
        elif text := _in_words(event, timeline, notices, started):
            by_moderator = isinstance(event, _MODERATING) or event == e.TableClosed("moderator")
            unseen = timeline.hidden_from is not None and entry.seq > timeline.hidden_from
            found.append(Incident(text, by_moderator, hand + unseen, 0 if unseen else card))
    return found


def _in_words(event: e.Event, timeline: Timeline, notices: dict[int, str], started: bool) -> str:
    match event:
        case e.Paused():
            return "A moderator paused the table."
        case e.Resumed():
            return "A moderator let play go on."
        case e.NoticeSent():
            text = notices.get(event.message)
            return f"A moderator sent a notice: “{in_sentence(text)}”" if text else "A moderator sent a notice."
        case e.PlayerBarred():
            return f"A moderator removed {in_sentence(timeline.players[event.player].name)}."
        case e.MatchVoided():
            return "A moderator voided the match."
        case e.TableClosed():
            return _CLOSING.get(event.reason, "")
        case e.SeatLeft():
            return _LEAVING.get(event.reason, "").format(in_sentence(timeline.players[event.player].name))
        case e.SeatTaken() if started:
            return f"{in_sentence(timeline.players[event.player].name)} took a bot's seat."
    return ""


def _notices(timeline: Timeline) -> dict[int, str]:
    sent = [entry.event.message for entry in timeline.entries if isinstance(entry.event, e.NoticeSent)]
    return dict(ChatMessage.objects.filter(id__in=sent, table_id=timeline.table, player=None).values_list("id", "text"))
