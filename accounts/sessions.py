"""Sessions that last as long as their browser keeps coming, whatever else runs on the same host.

Cookies ignore ports, so every server on `localhost` shares `sessionid`. Each server therefore keeps the key under a
name of its own as well, and leaves `sessionid` alone while it holds another server's.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

RENEWED_EVERY = timedelta(days=1)
SHARED_COOKIE = settings.SESSION_COOKIE_NAME
OWN_COOKIE = "hearts-" + salted_hmac("session-cookie", str(settings.DATABASES["default"]["NAME"])).hexdigest()[:10]


class SessionStore(db.SessionStore):
    """A session whose row is at hand. Django salts the signature with the class's name, so it keeps that."""

    def __init__(self, row: Session | None) -> None:
        self.row = row
        self.first_key = row.session_key if row else None
        super().__init__(self.first_key)

    def load(self) -> dict[str, Any]:
        return self.decode(self.row.session_data) if self.row else {}

    def renew(self) -> bool:
        """Put off the expiry if that is due, without writing data that another request may be changing."""
        expiry = self.get_expiry_date()
        if self.row is None or self.row.expire_date > expiry - RENEWED_EVERY:
            return False
        return bool(Session.objects.filter(pk=self.first_key).update(expire_date=expiry))


def session_keys(cookies: Mapping[str, str]) -> tuple[str, ...]:
    """The keys that a browser offers. At most one of them is likely to be this server's."""
    return tuple(key for name in (SHARED_COOKIE, OWN_COOKIE) if (key := cookies.get(name, "")).isalnum())


def open_sessions(offers: Sequence[Sequence[str]]) -> list[SessionStore]:
    """For each browser's keys, the first session that is live, or an empty one. One query at most."""
    rows = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(set(chain(*offers)))
    return [SessionStore(next((rows[key] for key in keys if key in rows), None)) for keys in offers]


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        (request.session,) = open_sessions([session_keys(request.COOKIES)])

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        response = super().process_response(request, response)
        # Django would overwrite another server's cookie, or delete it as unknown.
        saved = response.cookies.pop(SHARED_COOKIE, None) and session.session_key
        if saved or session.session_key != session.first_key or _due_for_cookies(request, response, session):
            _set_cookies(request, response, session)
        return response


def _due_for_cookies(request: HttpRequest, response: HttpResponse, session: SessionStore) -> bool:
    # Only pages: a picture may be kept by a shared cache, with its cookies.
    if (
        session.row is None
        or response.status_code >= 500
        or not response.get("Content-Type", "").startswith("text/html")
    ):
        return False
    return session.renew() or request.COOKIES.get(OWN_COOKIE) != session.session_key


def _set_cookies(request: HttpRequest, response: HttpResponse, session: SessionStore) -> None:
    ours = request.COOKIES.get(SHARED_COOKIE) in (None, session.first_key, request.COOKIES.get(OWN_COOKIE))
    for name in (OWN_COOKIE, SHARED_COOKIE) if ours else (OWN_COOKIE,):
        response.set_cookie(
            name,
            session.session_key or "",
            max_age=session.get_expiry_age() if session.session_key else 0,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
