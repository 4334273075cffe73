import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.personal_data import erase
from moderation.models import Notification, Report, Sanction
from tests.moderation.staff import answer, dealt_table, moderator, read, report, sanction, say, settle
from tests.support.people import account, guest


@pytest.mark.django_db(transaction=True)
def test_what_the_first_release_stored_is_filled_in_and_reads_the_same():
    staff, person, reporter, gone = moderator(), account("Rudeword"), guest(), account("Grumble")
    table = dealt_table([person], "private")
    say(table, staff, *map(str, range(25)))
    report(reporter, person, {"table": table})
    report(reporter, gone)
    settle(staff, gone, settle="uphold")
    resets = [sanction(staff, person, "name", reason="Why.") for _ in range(2)]
    suspension = sanction(staff, person, "suspension", reason="Threats.")
    Notification.objects.all().delete()
    texts = [
        (person, "A moderator removed you from a table. You are suspended."),
        (person, f"A moderator has suspended you until {suspension.until:%d %b %Y, %H:%M} UTC. Threats."),
        (reporter, "A moderator has acted on your report about Grumble. Thank you."),
        (reporter, "Your appeal was refused. No {braces}."),
    ]

    release = ("moderation", "0002_append_only")
    call_command("migrate", *release, verbosity=0)
    try:
        letters = MigrationLoader(connection).project_state(release).apps.get_model("moderation", "Letter").objects
        for reader, text in texts:
            letters.create(player_id=reader.id, level=30, text=text)
    finally:
        call_command("migrate", verbosity=0)

    assert Report.objects.get(table=table).left_out == 5
    assert f"/{person.id}/" in read(staff, "/admin/players/?q=rudeword")
    for given in (*resets, suspension):
        answer(staff, Sanction.objects.get(id=given.id), "undo")
    person.player.refresh_from_db()
    assert person.player.name == "Rudeword" and "suspended" not in read(person)
    erase(gone.player)
    page = read(reporter)
    assert "your report about Deleted player. Thank you." in page and "Your appeal was refused. No {braces}." in page
