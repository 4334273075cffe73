"""The English of the messages that `hearts` names by id."""

from hearts.messages import Message

SENTENCES: dict[str, Message] = {}
