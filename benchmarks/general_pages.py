"""The general pages on an empty server and on a busy one: CPU time, queries and compressed size."""

import gzip
import statistics
import time

from benchmarks.stage import staged

PLAYERS, PUBLIC_TABLES, OWN_GAMES = 100_000, 500, 2_000
PAGES = ["/", "/lobby/", "/lobby/tables/", "/tables/new/", "/rules/", "/account/", "/accounts/login/"]


def crowd_in(person):
    from django.db import transaction

    from accounts.models import Player
    from games.writing import submit
    from hearts.table.commands import Close
    from tests.support.matches import open_match

    names = (f"player{number}" for number in range(PLAYERS))
    players = Player.objects.bulk_create(Player(name=name, spelling=name, looks=name) for name in names)
    with transaction.atomic():
        for player in players[:PUBLIC_TABLES]:
            open_match("public", [player.id, "casual", None, None])
        for number in range(OWN_GAMES):
            table = open_match("solo", ["casual", "casual", person.id, "casual"])
            if number >= 30:
                submit(table, Close())


def measure(label, request):
    from django.db import connection, reset_queries
    from django.test.utils import CaptureQueriesContext

    reset_queries()
    with CaptureQueriesContext(connection) as captured:
        answer = request(0)
    queries, times = len(captured), []
    assert answer.status_code in (200, 302), answer.status_code
    for turn in range(1, 21):
        start = time.process_time()
        request(turn)
        times.append(time.process_time() - start)
    size = len(gzip.compress(answer.content)) / 1000
    print(f"  {label:22} {statistics.median(times) * 1000:6.1f} ms {queries:3} queries {size:5.1f} KB")


def measure_all(person):
    client = person.client
    for path in PAGES:
        measure(path, lambda turn, path=path: client.get(path))
    measure("a change of name", lambda turn: client.post("/account/name/", {"name": f"Ada {turn}"}))
    measure("Play now", lambda turn: client.post("/", {"preset": "standard", "level": "casual"}))


def main():
    with staged("play", start=False, HEARTS_HOSTS="testserver"):
        from tests.support.people import guest

        person = guest()
        print("A new server:")
        measure_all(person)
        crowd_in(person)
        print(f"{PLAYERS:,} players, {PUBLIC_TABLES} public tables, and a visitor with {OWN_GAMES:,} games:")
        measure_all(person)


if __name__ == "__main__":
    main()
