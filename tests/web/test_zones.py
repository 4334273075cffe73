from datetime import UTC, datetime

import pytest

from accounts.models import Bar
from accounts.standing import why_barred
from tests.support.people import guest
from web.words import say


@pytest.mark.parametrize(
    ("zone", "until"),
    [
        ("Pacific/Auckland", "05 Jan 2100, 09:00."),
        ("Asia/Calcutta", "05 Jan 2100, 01:30."),
        *[(unknown, "04 Jan 2100, 20:00 UTC.") for unknown in ("", "Mars/Olympus", "../../etc/passwd", "Europe")],
    ],
)
def test_a_time_is_in_the_readers_zone_or_says_that_it_is_utc(db, zone, until):
    person = guest()
    Bar.objects.create(player=person.player, barred_from="name", until=datetime(2100, 1, 4, 20, tzinfo=UTC))
    person.client.cookies["zone"] = zone
    assert f"until {until}" in person.client.post("/account/name/", {"name": "Ada"}).text


def test_a_reason_from_right_to_left_leaves_the_time_before_it_in_place():
    bar = Bar(barred_from="chat", until=datetime(2100, 1, 4, 20, tzinfo=UTC), reason="די כבר!")
    assert say(why_barred(bar), zone=UTC) == "You are muted until 04 Jan 2100, 20:00 UTC. \u2068די כבר!\u2069"
