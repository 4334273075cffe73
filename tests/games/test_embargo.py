from datetime import timedelta

import pytest
from msgspec.structs import replace

from games.embargo import embargoed_until, require_unspoiled, start_of, today, unspoiled
from games.models import Table
from hearts.refusal import Refusal
from hearts.table.policy import POLICIES
from tests.ranked.matches import finished_try
from tests.support.matches import open_match
from tests.support.people import account, guest


def test_a_row_of_the_policy_embargoes_a_kind_even_for_those_who_finished_another(db, monkeypatch):
    ada = account()
    own, table = finished_try(ada.player), open_match("public", [ada.id, None, None, None])
    day = today()
    monkeypatch.setattr("games.embargo.today", lambda: day)
    assert embargoed_until(table) is None

    monkeypatch.setitem(POLICIES, "public", replace(POLICIES["public"], embargo="end_of_day"))
    assert [one.id for one in Table.objects.filter(unspoiled(ada.id))] == [own]
    assert embargoed_until(table) == start_of(day + timedelta(1))
    with pytest.raises(Refusal, match="Until midnight"):
        require_unspoiled(table, ada.id)

    day += timedelta(1)
    assert embargoed_until(table) is None


def test_an_embargo_keeps_spectators_out_whatever_else_the_row_allows(db, monkeypatch):
    ada, stranger = guest(), guest()
    page = f"/t/{open_match('public', [ada.id, 'casual', 'casual', 'casual'])}/"
    assert stranger.client.get(page).status_code == 200
    monkeypatch.setitem(POLICIES, "public", replace(POLICIES["public"], embargo="end_of_day"))
    assert [one.client.get(page).status_code for one in (ada, stranger)] == [200, 403]
