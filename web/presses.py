"""A press happens once: a form that is sent again from the same showing of its page gets the first answer again.

A form that changes something answers with a redirect, so only redirects are kept. They are kept with their cookies,
because a browser throws the first answer away at the second tap, and that answer may hold a new session.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from http.cookies import SimpleCookie
from weakref import WeakKeyDictionary

from django.db import IntegrityError, connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH, rotate_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from hearts.refusal import Refusal
from web.models import Press

REMEMBERED_FOR = timedelta(minutes=5)
PATIENCE = 20  # seconds that a repeat waits for the first press
_TOKEN, _SHOWING = "csrfmiddlewaretoken", "showing"
_UNFINISHED = Refusal("stale", "This was sent already, and has not finished. Look whether it worked before you retry.")


class PressMiddleware:
    """It stands inside the CSRF check, so that no other site can be answered, and outside whatever sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.presses: WeakKeyDictionary[HttpRequest, Press] = WeakKeyDictionary()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        press = self.presses.pop(request, None)
        if press is None:
            return response
        if press.status:
            for cookie in press.cookies:
                response.cookies.update(SimpleCookie(cookie))
        elif response.has_header("Location"):
            press.status, press.location = response.status_code, response["Location"]
            press.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            press.save()
        else:
            press.delete()
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        key = _key(request) if request.method == "POST" else None
        if key is None:
            return None
        press = _claim_or_await(key)
        if press is None:
            return render(request, "refused.html", {"refusal": _UNFINISHED}, status=409)
        self.presses[request] = press
        if not press.status:
            return None
        if press.cookies:
            rotate_token(request)  # the first press may have signed in
        return HttpResponseRedirect(press.location, status=press.status)


def _key(request: HttpRequest) -> str | None:
    """None for a program's post, which takes its token from the cookie and means every request that it makes.

    Django masks the token anew in each page. `site/forms.js` names the showing itself, since Back shows a page again.
    """
    token = request.POST.get(_TOKEN, "")
    showing = request.POST.get(_SHOWING) or (token if len(token) == CSRF_TOKEN_LENGTH else None)
    if showing is None:
        return None
    fields = [field for field in request.POST.lists() if field[0] != _TOKEN]
    files = [(upload.name, upload.size) for _, uploads in request.FILES.lists() for upload in uploads]
    # Keyed, since the fields may hold a password.
    return salted_hmac("press", repr((showing, request.get_full_path(), fields, files)), algorithm="sha256").hexdigest()


def _claim_or_await(key: str) -> Press | None:
    """A new press to carry out, or the earlier one once it has its answer. None if that takes too long."""
    deadline = time.monotonic() + PATIENCE
    while True:
        recent = timezone.now() - REMEMBERED_FOR
        earlier = Press.objects.filter(key=key, at__gte=recent).first()
        if earlier and earlier.status:
            return earlier
        if earlier is None:
            try:
                with transaction.atomic():
                    Press.objects.filter(at__lt=recent).delete()
                    return Press.objects.create(key=key)
            except IntegrityError:
                pass  # the other tap was quicker
        if time.monotonic() > deadline:
            return None
        connection.close()  # the first press may be waiting for a connection from the pool
        time.sleep(0.05)
