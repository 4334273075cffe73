import pytest

from accounts.identity import Identity
from accounts.merging import merge
from games import lobby, log
from games.rematches import rematch
from games.seats import take_seat
from games.writing import submit
from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table import commands as c
from tests.support.hands import refused
from tests.support.matches import open_match, play_on
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db


def dealt(kind, seats):
    table = open_match(kind, seats, Rules(hands=1), pace="fast")
    play_on(table, lambda state: state.hand)
    return table


def occupants(table):
    return [seat.player or seat.level or f"held for {seat.awaited}" for seat in log.load(table).seats]


def test_a_rematch_holds_everyones_old_seat_until_they_come():
    one, two = guest().player, guest().player
    table = dealt("private", [one.id, "strong", two.id, "master"])
    with pytest.raises(Refusal):
        rematch(table, Identity(one))
    play_on(table)
    following = rematch(table, Identity(two))
    assert occupants(following) == [f"held for {one.id}", "strong", two.id, "master"]
    assert not lobby.unfinished_tables(one)
    assert rematch(table, Identity(one)) == rematch(table, Identity(one)) == following
    assert occupants(following) == [one.id, "strong", two.id, "master"]
    assert (log.load(following).rules, log.load(following).opened.pace) == (Rules(hands=1), "fast")
    with pytest.raises(Refusal):
        rematch(table, Identity(guest().player))


@pytest.mark.parametrize("asks_first", [0, 1])
def test_someone_who_waited_through_the_last_hand_is_in_the_rematch(asks_first):
    people = player, newcomer = guest().player, guest().player
    table = dealt("public", [player.id, "strong", "strong", "strong"])
    submit(table, c.Sit(2), newcomer.id)
    play_on(table)
    following = rematch(table, Identity(people[asks_first]))
    assert rematch(table, Identity(people[1 - asks_first])) == following
    assert occupants(following) == [player.id, "strong", newcomer.id, "strong"]


def test_a_held_seat_follows_a_guest_who_signs_in():
    (*others, visitor), member = (guest().player for _ in range(4)), account().player
    table = dealt("private", [*(one.id for one in others), visitor.id])
    play_on(table)
    following = rematch(table, Identity(others[0]))
    merge(visitor, member)
    rematch(table, Identity(member))
    assert occupants(following)[3] == member.id


def test_friends_meet_again_after_a_rematch_that_was_deserted():
    one, two = guest().player, guest().player
    table = dealt("public", [one.id, two.id, "strong", "strong"])
    play_on(table)
    deserted = rematch(table, Identity(one))
    submit(deserted, c.Leave(), one.id)
    assert rematch(table, Identity(two)) == rematch(table, Identity(one)) != deserted


@pytest.mark.parametrize("signs_in", ["never", "before the rematch", "after it"])
def test_a_removed_player_gets_no_seat_in_the_rematch_by_any_way(signs_in):
    host, removed, member = guest(), guest(), account()
    table = dealt("public", [host.id, removed.id, guest().id, "strong"])
    submit(table, c.Remove(removed.id))
    play_on(table)
    if signs_in == "before the rematch":
        merge(removed.player, member.player)
    following = rematch(table, Identity(host.player))
    if signs_in == "after it":
        merge(removed.player, member.player)
    person = removed if signs_in == "never" else member

    assert person.client.post(f"/t/{table}/rematch/").status_code == 403
    assert person.client.post("/lobby/join/", {"table": following}).status_code == 403
    assert lobby.play_with_people(Identity(person.player)) != following
    with refused("can't sit"):
        take_seat(following, person.id, "home")
    assert log.load(following).people == [host.id]
