"""Sanctions that overlap, and what everyone is told when one ends."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone

from accounts import names
from accounts.merging import merge
from accounts.models import Bar
from games import log
from games.models import ChatMessage
from games.writing import submit
from hearts.table.commands import Leave
from moderation.models import Sanction
from tests.moderation.staff import answer, dealt_table, impose, intervene, moderator, read, sanction
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def name_of(person):
    person.player.refresh_from_db()
    return person.player.name


def expire_all():
    for model in (Sanction, Bar):
        model.objects.update(until=timezone.now() - timedelta(seconds=1))


def test_undoing_one_of_two_mutes_says_that_the_other_stands():
    person, staff = guest(), moderator()
    first, second = sanction(staff, person, "mute"), sanction(staff, person, "mute")
    read(staff), read(person)
    answer(staff, first, "undo")
    assert f'/{second.id}/">another sanction of the same kind</a> is still in force' in read(staff)
    assert "Another sanction of that kind is still in force." in read(person)
    answer(staff, second, "undo")
    assert "still in force" not in read(staff) + read(person)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_name_resets_are_undone_in_any_order(order):
    person, staff = account("Rudeword"), moderator()
    resets = [sanction(staff, person, "name") for _ in order]
    for number in order:
        assert name_of(person) != "Rudeword"
        answer(staff, resets[number], "undo")
    assert name_of(person) == "Rudeword"


def test_undoing_an_old_reset_gives_the_name_back_unless_they_have_chosen_another():
    idle, busy, staff = account("Rudeword"), account("Badword"), moderator()
    resets = [sanction(staff, person, "name") for person in (idle, busy)]
    expire_all()
    busy.player.refresh_from_db()
    names.rename(busy.player, "Chosen")
    for reset in resets:
        answer(staff, reset, "undo")
    assert (name_of(idle), name_of(busy)) == ("Rudeword", "Chosen")


def test_undoing_a_guests_reset_does_not_rename_the_account_that_they_signed_in_to():
    visitor, holder, staff = guest("Rudeword"), account("Ada"), moderator()
    reset = sanction(staff, visitor, "name")
    merge(visitor.player, holder.player)
    answer(staff, reset, "undo")
    assert name_of(holder) == "Ada"


def test_the_moderator_hears_if_the_name_could_not_be_given_back():
    person, staff = guest("Rudeword"), moderator()
    reset = sanction(staff, person, "name")
    account("Rudeword")
    answer(staff, reset, "undo")
    assert "so it was not given back" in read(staff)


@pytest.mark.parametrize(("undone", "news"), [(True, "has undone your suspension"), (False, "A sanction has ended")])
def test_nothing_says_suspended_once_a_suspension_is_over(undone, news):
    person, staff = account(), moderator()
    dealt_table([person, account()], "public")
    given = sanction(staff, person, "suspension")
    assert "You are suspended" in read(person)
    if undone:
        answer(staff, given, "undo")
    else:
        expire_all()
    pages = read(person) + read(person, "/standing/")
    assert news in pages and "suspended" not in pages


def test_a_removals_details_give_its_reason_even_after_signing_in():
    visitor, holder = guest(), account()
    table = dealt_table([visitor, account()], "public")
    intervene(moderator(), table, f"remove {visitor.id}", "Stalling on purpose.")
    assert '<a href="/standing/">Details</a>' in read(visitor)
    pages = [read(visitor, "/standing/")]
    merge(visitor.player, holder.player)
    for page in [*pages, read(holder, "/standing/")]:
        assert "Removed from a table" in page and "Stalling on purpose." in page and "good standing" not in page


@pytest.mark.parametrize("kind", ["mute", "suspension"])
def test_a_moderator_who_has_left_a_table_is_in_no_match_with_its_players(kind):
    staff, player = moderator(), account()
    table = dealt_table([staff, player, account()], "public")
    assert impose(staff, player, kind).status_code == 403
    submit(table, Leave(), staff.id)
    assert impose(staff, player, kind).status_code == 302
    assert (player.id in log.load(table).people) == (kind == "mute")


def test_a_double_tap_gives_one_mute_and_posts_one_notice():
    person, staff = guest(), moderator()
    table = dealt_table([person], "public")
    mute = {"impose": "1", "kind": "mute", "length": "1 day", "reason": "Why."}
    for path, fields in [(f"players/{person.id}", mute), (f"tables/{table}", {"notice": "1", "text": "Be kind."})]:
        token = str(staff.client.get(f"/admin/{path}/").context["csrf_token"])
        taps = [staff.client.post(f"/admin/{path}/", fields | {"csrfmiddlewaretoken": token}) for _ in range(2)]
        assert [tap.status_code for tap in taps] == [302, 302]
    assert (Sanction.objects.count(), ChatMessage.objects.count()) == (1, 1)
