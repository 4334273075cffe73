from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.admin import LISTS, fill
from tests.moderation.staff import moderator, read


def test_a_list_makes_as_many_queries_for_many_rows_as_for_few(db):
    staff = moderator()

    def queries():
        counts = {}
        # A search that finds nothing has nothing to fetch.
        for path in (
            path.format(deep=1) for path in [*LISTS, "tables/?q=player"] if "42" not in path and "99" not in path
        ):
            with CaptureQueriesContext(connection) as captured:
                assert staff.client.get(f"/admin/{path}").status_code == 200
            counts[path] = len(captured)
        return counts

    fill(staff, players=6, matches=1, unfinished=1, cases=1)
    few = queries()
    fill(staff, players=120, matches=60, unfinished=12, cases=60)
    assert queries() == few
    assert 'href="?q=player&amp;p=2">Next' in read(staff, "/admin/players/?q=player")
    assert "101–126 of 126" in read(staff, "/admin/players/?q=player&p=3")
    assert staff.client.get("/admin/players/?p=4").status_code == 400


def test_a_search_of_tables_that_fits_too_many_players_asks_for_more_of_the_name(db):
    staff = moderator()
    fill(staff, players=2001, matches=1, unfinished=1, cases=1)
    assert "Type more of the name" in read(staff, "/admin/tables/?q=player")
