"""The English of the messages that `review` names by id."""

from hearts.messages import Message

SENTENCES: dict[str, Message] = {}
