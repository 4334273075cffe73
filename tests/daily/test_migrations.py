from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from daily.models import Try
from ranked.models import LadderCounter
from tests.support.people import account


@pytest.mark.django_db(transaction=True)
def test_the_days_tries_and_ratings_of_the_first_release_are_kept():
    ada, release = account(), ("ranked", "0001_initial")
    call_command("migrate", *release, verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(release).apps
        day = old.get_model("ranked", "Day").objects.create(date=date(2027, 1, 2), secret="s", par=[1, 2, 3, 4])
        old.get_model("ranked", "Try").objects.create(table_id="t", day=day, player_id=ada.id, in_field=True, score=7)
        old.get_model("ranked", "Tally").objects.create(ladder="standard", facts=9)
        rated = {"mu": 1, "sigma": 0.3, "rating": 1500, "provisional": False, "played_at": timezone.now()}
        old.get_model("ranked", "Standing").objects.create(player_id=ada.id, ladder="standard", **rated)
    finally:
        call_command("migrate", verbosity=0)
    assert (ada.player.ratings.get().rating, LadderCounter.objects.get().facts) == (1500, 9)
    kept = Try.objects.get()
    assert (kept.table_id, kept.player, kept.in_field, kept.score) == ("t", ada.player, True, 7)
    assert (kept.day.date, kept.day.secret, kept.day.par) == (date(2027, 1, 2), "s", [1, 2, 3, 4])
