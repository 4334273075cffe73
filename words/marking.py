"""Making a message from an English sentence, which is then its id, as usual with gettext.

Catalogues are extracted from calls of `phrase`, `plural`, `Refusal` and `Limit`, so give them literal strings.
"""

from hearts.messages import Message, Parameter

PLURAL_MARK = "\x1f"  # between the two forms; not gettext's NUL, which PostgreSQL can't store


def phrase(english: str, /, **parameters: Parameter) -> Message:
    return Message(english, parameters)


def plural(one: str, many: str, /, **parameters: Parameter) -> Message:
    """The parameter `count` chooses the form."""
    return Message(f"{one}{PLURAL_MARK}{many}", parameters)
