"""How the game and the server say no."""

from hearts.messages import Message, Parameter


class Refusal(Exception):
    """Something that the rules or the table do not allow. `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: Message | str, /, **parameters: Parameter) -> None:
        """Give a message, or its id and parameters."""
        self.code = code
        self.message = Message(message, parameters) if isinstance(message, str) else message
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return f"{self.message.id} {self.message.parameters or ''}".strip()
