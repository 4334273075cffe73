import pytest

from hearts.refusal import Refusal
from hearts.rules import Rules
from hearts.table import commands as c
from hearts.table import events as e
from hearts.table.secrecy import prompt_for
from tests.support.hands import Scene, refused

ALONE = (1, "master", "master", "master")


def occupants(scene):
    return [seat.player or seat.level for seat in scene.state.seats]


def test_forming_a_private_table():
    scene = Scene("private", (1, None, None, None))
    scene.do(c.Sit(), 2)
    scene.do(c.Sit(2), 2)
    scene.do(c.SetBot(1, "master"), 1)
    for command, player, reason in [
        (c.Sit(0), 2, "taken"),
        (c.Sit(), 2, "already have"),
        (c.SetBot(2, "master"), 1, "A person"),
        (c.Start(), 2, "Only the host"),
        (c.Start(), 3, "no seat"),
        (c.Ready(1), 1, "not started"),
    ]:
        with refused(reason):
            scene.do(command, player)
    scene.do(c.Leave(), 1)
    scene.do(c.Start("beginner"), 2)
    assert occupants(scene) == ["beginner", "master", 2, "beginner"]


def test_a_public_table_starts_when_full_or_after_a_short_wait():
    full, lonely = Scene("public", (1, 2, 3, None)), Scene("public", (1, None, None, None))
    assert full.do(c.Sit(), 4) == ["seat_taken", "match_started"]
    assert lonely.run_out_the_clock()[-1] == "match_started"


def test_a_newcomer_sits_down_only_at_the_next_deal():
    scene = Scene("public", ALONE).play(lambda state: state.hand)
    assert scene.do(c.Sit(3), 2) == ["seat_requested"]
    scene.play(lambda state: state.hands_played == 1)
    assert scene.state.seat_of(2) is None
    assert scene.do(c.Ready(2), 1) == ["seat_readied", "seat_taken", "hand_dealt"]
    assert occupants(scene) == [1, "master", "master", 2]


@pytest.mark.parametrize("kind", ["solo", "ranked"])
def test_some_tables_take_no_newcomers(kind):
    with refused("no free seat"):
        Scene(kind, ALONE).do(c.Sit(), 2)


def test_a_seat_is_held_for_someone_away():
    scene = Scene("public", (1, 2, 3, 4)).play(lambda state: state.hand)
    while not scene.state.seats[0].away:
        scene.run_out_the_clock() if scene.state.bot_to_move() is None else scene.step()
    with refused("no free seat"):
        scene.do(c.Sit(0), 5)


def test_a_casual_bot_plays_on_at_once_for_a_quitter():
    scene = Scene("public", (1, 2, "master", "master"), Rules(hands=1)).play(lambda state: state.hand)
    scene.do(c.Leave(), 1)
    assert scene.state.bot_to_move() == 0
    assert occupants(scene)[0] == "casual"
    assert scene.play().state.status == "finished"


def test_a_quitter_cannot_win_a_ranked_match():
    scene = Scene("ranked", (1, 2, 3, 4), Rules(hands=1), totals=(0, 50, 90, 90)).play(lambda state: state.hand)
    scene.do(c.Leave(), 1)
    assert scene.play().state.winners == (1,)


@pytest.mark.parametrize(
    ("kind", "status"), [("solo", "closed"), ("public", "closed"), ("private", "playing"), ("ranked", "finished")]
)
def test_when_everyone_has_left(kind, status):
    scene = Scene(kind, ALONE).play(lambda state: state.hand)
    scene.do(c.Leave(), 1)
    assert scene.state.status == status
    assert 0 not in scene.state.winners
    assert scene.state.bot_to_move() is None


def test_someone_removed_cannot_come_back_even_under_an_account():
    scene = Scene("public", (1, 2, "casual", "casual"))
    scene.do(c.Remove(2))
    scene.do(c.Merge(2, 7))
    for player in (2, 7):
        with refused("can't sit"):
            scene.do(c.Sit(), player)


def test_a_guest_who_signs_in_keeps_their_seat_but_never_gets_two():
    scene = Scene("private", (1, 2, 3, "master"))
    scene.do(c.Merge(1, 7))
    scene.do(c.Merge(2, 3))
    assert occupants(scene) == [7, "casual", 3, "master"]
    assert scene.state.host == 7


@pytest.mark.parametrize("wanted", [None, 1])
def test_someone_who_left_gets_their_own_seat_back_and_no_other(wanted):
    scene = Scene("public", (1, "master", "master", 2)).play(lambda state: state.hand)
    scene.do(c.Leave(), 2)
    scene.do(c.Sit(wanted), 2)
    assert scene.state.requested_by(2) == 3


def test_a_stranger_gets_a_leavers_seat_last_and_the_leaver_then_another():
    scene = Scene("public", (2, 1, "master", "master")).play(lambda state: state.hand)
    scene.do(c.Leave(), 2)
    assert scene.state.seats_open_to(3) == [2, 3, 0]
    scene.do(c.Sit(0), 3)
    scene.do(c.Sit(), 2)
    assert scene.state.requested_by(2) == 2


def test_a_held_seat_is_for_its_player_until_the_host_frees_it():
    scene = Scene("private", (1, None, None, None), awaited=(None, 2, 3, 4))
    with refused("no free seat"):
        scene.do(c.Sit(), 5)
    scene.do(c.Sit(), 3)
    scene.do(c.SetBot(3, None), 1)
    scene.do(c.Sit(3), 2)
    scene.do(c.Sit(), 5)
    assert occupants(scene) == [1, 5, 3, 2]


def test_visitors_who_sit_down_and_go_cannot_keep_a_table_full():
    scene = Scene("private", (1, None, None, None))
    for visitor in (2, 3, 4):
        scene.do(c.Sit(), visitor)
    scene.do(c.NoteAttendance(gone=(2, 3, 4)))
    scene.do(c.SetBot(2, None), 1)
    scene.do(c.Sit(), 5)
    assert occupants(scene) == [1, 2, 5, 4]


def test_someone_awaited_in_vain_gets_their_seat_at_the_next_deal():
    scene = Scene("private", (1, "master", "master", None), awaited=(None, None, None, 2))
    scene.do(c.Start(), 1)
    scene.do(c.Sit(), 2)
    assert scene.state.requested_by(2) == 3


@pytest.mark.parametrize(
    ("rules", "totals", "next_deal"),
    [
        (Rules(hands=2), (0, 0, 0, 0), "certain"),
        (Rules(hands=1), (0, 0, 0, 0), "none"),
        (Rules(), (0, 73, 0, 0), "certain"),
        (Rules(), (0, 74, 0, 0), "possible"),
        (Rules(penalties="black_maria"), (0, 57, 0, 0), "possible"),
    ],
)
def test_a_newcomer_is_promised_only_a_deal_that_will_come(rules, totals, next_deal):
    scene = Scene("public", ALONE, rules, totals=totals)
    assert prompt_for(scene.state, None).next_deal == "certain"
    assert prompt_for(scene.play(lambda state: state.hand).state, None).next_deal == next_deal


def test_a_match_is_rated_once_and_refunded_once_after_a_void():
    scene = Scene("ranked", ALONE, Rules(hands=1))
    rate, refund = c.Rate(e.MatchRated("standard", 1, ())), c.Rate(e.RatingRefunded("standard", 2, ()))

    def refuses(*commands):
        for command in commands:
            with pytest.raises(Refusal):
                scene.do(command)

    refuses(rate, refund)
    scene.play()
    refuses(refund)
    assert scene.do(rate) == ["match_rated"]
    refuses(rate, refund)
    assert scene.do(c.Void()) == ["match_voided"]
    assert scene.do(refund) == ["rating_refunded"]
    refuses(rate, refund, c.Void())


@pytest.mark.parametrize(
    "by_seat", [{"seats": (1, 2, 3)}, {"seats": (1, 2, 3, 4, 5)}, {"awaited": (1, None)}, {"totals": (0, 0, 0)}]
)
def test_a_table_opens_only_with_the_seats_that_its_rules_have(by_seat):
    with refused("These rules are for 4 seats."):
        Scene("private", **{"seats": (1, 2, 3, 4)} | by_seat)
