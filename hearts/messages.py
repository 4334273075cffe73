"""What there is to say, before it is put into anyone's words. `words` does that."""

from typing import TypeAlias, Union

import msgspec

Parameter: TypeAlias = Union[int, float, str, "Message", tuple[Union[int, str, "Message"], ...]]


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """It can be stored and sent as JSON. In `hearts` and `review`, the id is a short name such as "follow_suit"."""

    id: str
    parameters: dict[str, Parameter] = {}
