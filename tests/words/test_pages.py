"""Every page and refusal as the server sends it, in the pseudo-language. Any English on it was left out of gettext."""

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import Player
from tests.moderation.expectations import ROUTES
from tests.moderation.test_walk import person_in
from tests.support.tour import Tour
from tests.words.catalogues import LANGUAGE
from tests.words.leftovers import TYPED, Leftovers, expect_none


def visit(person, address, fields):
    """Each visit finds the world as it was. A redirect is followed, for the notice that it may have left."""
    client = Client(headers={"Accept": "text/html", "Accept-Language": LANGUAGE})
    client.cookies[settings.SESSION_COOKIE_NAME] = person.session_key
    with transaction.atomic():
        response = client.get(address, follow=True) if fields is None else client.post(address, fields, follow=True)
        transaction.set_rollback(True)
    return response.text if response["Content-Type"].startswith("text/html") else ""


def visits(tour):
    """Who asks for what. Each form is also sent empty, for its complaints."""
    for person, addresses in tour.stops():
        yield from ((person, address, None) for address in addresses)
    for route, listed in ROUTES.items():
        for expected, address, fields in listed:
            address = (address or f"/{route}").format(**tour.ids)
            if fields is not None:
                filled = {name.format(**tour.ids): value.format(**tour.ids) for name, value in fields.items()}
                yield from ((one, address, sent) for one in (tour.guest, tour.player) for sent in (filled, {}))
            elif route.startswith(("account", "import", "join")):
                yield tour.guest, address, {}
            if fields is None and expected[0] != 200:
                yield tour.guest, address, None
    yield from ((person_in("suspended"), address, None) for address in ("/", "/standing/"))
    yield tour.guest, "/nothing/", None


@pytest.mark.once
def test_no_page_has_english(db, downloads_inline, pseudo_language):
    tour, left = Tour(None), Leftovers()
    for person, address, fields in visits(tour):
        if not address.startswith(("/admin/", "/api/", "/download/", "/metrics", "/healthz")):
            typed = [*TYPED, *Player.objects.values_list("name", flat=True)]
            left.look(address if fields is None else f"POST {address}", visit(person, address, fields), typed)
    expect_none(left.faults())
