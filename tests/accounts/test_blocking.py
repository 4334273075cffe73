import pytest

from accounts import blocking
from accounts.standing import blocked_by_each
from tests.support.matches import open_match
from tests.support.people import account, guest

pytestmark = pytest.mark.django_db
AS_SCRIPT = {"Accept": "application/json"}


def post(person, other, action="block", headers=None, **more):
    return person.client.post("/account/blocks/", {"player": other, "action": action, **more}, headers=headers)


def test_blocking_and_unblocking_may_be_repeated():
    ada, pest = account(), guest("Loud Magpie")
    for _ in range(2):
        assert post(ada, pest.id, next="/lobby/").url == "/lobby/"
    assert blocked_by_each([ada.id])[ada.id] == {pest.id}
    assert "Unblock Loud Magpie" in ada.client.get("/account/").text
    for _ in range(2):
        assert post(ada, pest.id, "unblock", AS_SCRIPT).status_code == 204
    assert blocked_by_each([ada.id])[ada.id] == set()


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "javascript:alert(1)"])
def test_the_way_back_stays_on_this_site(elsewhere):
    assert post(guest(), guest().id, next=elsewhere).url == "/account/"


@pytest.mark.parametrize("other", ["", "x", 10**30, 999_999, "self"])
def test_a_bad_block_gets_its_reason(other):
    ada = account()
    answer = post(ada, ada.id if other == "self" else other, headers=AS_SCRIPT)
    assert (answer.status_code, list(answer.json())) == (400, ["message"])
    assert blocked_by_each([ada.id])[ada.id] == set()


def test_the_list_has_a_limit(monkeypatch):
    monkeypatch.setattr(blocking, "MOST_BLOCKS", 1)
    ada = account()
    assert [post(ada, guest().id).status_code for _ in range(2)] == [302, 400]


@pytest.mark.parametrize("blocker_sits_first", [True, False])
def test_neither_of_a_blocked_pair_is_seated_with_the_other(blocker_sits_first):
    seated, seeker = guest(), guest()
    post(seated, seeker.id) if blocker_sits_first else post(seeker, seated.id)
    table = open_match("public", [seated.id, None, None, None])
    assert f'id="join-{table}"' not in seeker.client.get("/lobby/").text
    assert seeker.client.post("/lobby/join/", {"table": table}).status_code == 400
    assert table not in seeker.client.post("/lobby/play/").url
