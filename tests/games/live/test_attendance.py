"""Who is at a forming table, and what becomes of a host who has gone."""

from games import log
from games.live.attendance import MOST_ONLOOKERS, ROLL_CALL, Attendance
from games.live.protocol import Presence
from games.writing import submit
from hearts.table import commands as c
from tests.support.hands import Scene, refused
from tests.support.matches import open_match
from tests.support.people import guest

HOST, FRIEND, ONLOOKER = 1, 2, 3


class FormingTable:
    def __init__(self):
        self.scene, self.attendance, self.now = Scene("private", (HOST, FRIEND, None, None)), Attendance(), 0

    def wait(self, seconds, *, here):
        for _ in range(seconds // ROLL_CALL):
            self.now += ROLL_CALL
            self.attendance.note(here, self.now)
            presence, command = self.attendance.review(self.scene.state, self.now)
            if command:
                assert self.scene.do(command)
        return presence


def test_a_host_who_has_gone_is_shown_so_and_the_role_passes_until_they_return():
    table = FormingTable()
    assert table.wait(300, here=[HOST, FRIEND]) == Presence()
    assert table.wait(4, here=[FRIEND]) == Presence()
    assert table.wait(6, here=[FRIEND]) == Presence(absent=(HOST,))
    assert table.scene.state.host == HOST
    assert table.wait(40, here=[FRIEND]) == table.wait(300, here=[FRIEND]) == Presence(absent=(HOST,))
    assert table.scene.state.host == FRIEND
    assert table.wait(2, here=[HOST, FRIEND]) == Presence()
    with refused("Only the host"):
        table.scene.do(c.Start(), FRIEND)


def test_the_friend_of_a_host_who_was_never_seen_starts_and_is_not_kept_waiting():
    table = FormingTable()
    table.wait(50, here=[FRIEND])
    table.scene.do(c.Start(), FRIEND)
    assert table.scene.do(c.Ready(1), FRIEND)[-1] == "hand_dealt"
    assert table.scene.state.bot_to_move() == table.scene.state.seat_of(HOST) == 0


def test_onlookers_are_listed_while_they_are_there_and_only_so_many():
    table = FormingTable()
    assert table.wait(2, here=[HOST, FRIEND, ONLOOKER]) == Presence(onlookers=(ONLOOKER,))
    assert table.wait(8, here=[HOST, FRIEND]) == Presence()
    assert len(table.wait(2, here=range(500)).onlookers) == MOST_ONLOOKERS


def test_people_are_seen_on_any_process(server, connect):
    host, friend = guest(), guest("Ben")
    table = open_match("private", [host.id, None, None, None])
    submit(table, c.NoteAttendance(gone=(host.id,)))
    connect(server.urls[-1], table, friend)
    hosts = connect(server.urls[0], table, host)
    while not (frame := hosts.until_frame("company"))["presence"]["onlookers"]:
        pass
    assert frame["presence"]["onlookers"] == [friend.id]
    assert "Ben" in [person["name"] for person in frame["people"]]
    hosts.until(lambda: hosts.events("returned"))
    assert log.load(table).seats[0].present
