"""ASGI's types, and a refusal that is answered without Django's middleware, a thread or a query."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

import msgspec
from django.template.loader import render_to_string

from hearts.refusal import Refusal
from web.words import say

Scope: TypeAlias = dict[str, Any]
Message: TypeAlias = Mapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]
Application: TypeAlias = Callable[[Scope, Receive, Send], Awaitable[None]]


async def refuse_for_now(refusal: Refusal, scope: Scope, send: Send) -> None:
    headers = [(b"Retry-After", b"5"), (b"Cache-Control", b"no-store"), (b"X-Content-Type-Options", b"nosniff")]
    if scope["path"].startswith("/api/"):
        body = msgspec.json.encode({"code": refusal.code, "message": say(refusal.message)})
        headers += [(b"Content-Type", b"application/json"), (b"Access-Control-Allow-Origin", b"*")]
    else:
        body = _page(say(refusal.message))
        headers += [(b"Content-Type", b"text/html; charset=utf-8")]
    await send({"type": "http.response.start", "status": 429 if refusal.code == "limit" else 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@cache
def _page(reason: str) -> bytes:
    return render_to_string("busy.html", {"reason": reason}).encode()
