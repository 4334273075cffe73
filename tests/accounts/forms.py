"""Filling in the account forms through Django's test client."""

import base64
import hmac
import time

from django.test import Client

PASSWORD = "thirteen tricks at dusk"


def sign_up(name, client=None, password=PASSWORD):
    return (client or Client()).post("/accounts/signup/", {"username": name, "password1": password})


def sign_in(name, client=None, password=PASSWORD):
    return (client or Client()).post("/accounts/login/", {"login": name, "password": password})


def who(client):
    """The player that pages take this client for, if any."""
    return client.get("/rules/").context["me"] or None


def authenticator_code(secret, periods_ahead=0):
    """RFC 6238, apart from the library under test."""
    digest = hmac.digest(base64.b32decode(secret), (int(time.time()) // 30 + periods_ahead).to_bytes(8), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4]) & 0x7FFFFFFF) % 10**6:06}"
