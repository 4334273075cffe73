"""Filling in the account forms through Django's test client."""

from django.test import Client

PASSWORD = "thirteen tricks at dusk"


def sign_up(name, client=None, password=PASSWORD):
    return (client or Client()).post("/accounts/signup/", {"username": name, "password1": password})


def sign_in(name, client=None, password=PASSWORD):
    return (client or Client()).post("/accounts/login/", {"login": name, "password": password})


def who(client):
    """The player that pages take this client for, if any."""
    return client.get("/rules/").context["me"] or None
