"""Static files never change while a server runs, so Django answers for each once, and memory after that."""

from django.middleware.gzip import re_accepts_gzip

from server.pages.asgi import Application, Message, Receive, Scope, Send


class RememberedFiles:
    """Keeps only whole files that were found, so it holds at most a few copies of each."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._answers: dict[tuple[str, str, bool], list[Message]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        conditional = any(name.startswith((b"if-", b"range")) for name, _ in scope["headers"])
        # A client can set the root path with a header, and Django would then take the rest for another address.
        if scope["method"] != "GET" or conditional or scope.get("root_path"):
            return await self._application(scope, receive, send)
        encodings = b",".join(value for name, value in scope["headers"] if name == b"accept-encoding")
        # The scheme decides between a file and a redirect to HTTPS.
        key = scope["path"], scope["scheme"], bool(re_accepts_gzip.search(encodings.decode("latin-1")))
        if key in self._answers:
            for message in self._answers[key]:
                await send(dict(message))
            return None
        answer: list[Message] = []

        async def send_and_keep(message: Message) -> None:
            answer.append(dict(message))
            if len(answer) > 1 and not message.get("more_body") and answer[0]["status"] == 200:
                self._answers[key] = answer
            await send(message)

        return await self._application(scope, receive, send_and_keep)
