"""A real server for a benchmark, with this process's ORM pointed at its database."""

import os
import statistics
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

import django

from tests.support.servers import Cluster, Server
from tests.support.services import Postgres

# A benchmark's whole crowd comes from one address.
CROWD = {"HEARTS_LIMIT_FACTOR": "1000", "HEARTS_METRICS_TOKEN": "bench"}


@contextmanager
def staged(setup, folder=None, start=True, **options):
    """`setup` is "play" or "cluster"; commits wait for the disk in both. Django is set up once a process."""
    with ExitStack() as stack:
        folder = folder or stack.enter_context(TemporaryDirectory(prefix="hearts-bench-"))
        if setup == "cluster":
            postgres = Postgres(durable=True)
            stack.callback(postgres.remove)
            server = Cluster(folder, postgres.start(), **CROWD | options)
        else:
            server = Server(folder, **CROWD | options)
            server.manage("migrate", "--skip-checks")
        stack.callback(server.stop)
        os.environ |= server.env | {"DJANGO_SETTINGS_MODULE": "config.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "1"}
        django.setup()
        yield server.start() if start else server


def serving(server):
    """Every process whose CPU counts as the server's."""
    if isinstance(server, Cluster):
        return [*server.processes, server.postgres, server.redis]
    return server.processes


def cpu_seconds(processes):
    return sum(process.cpu_seconds() for process in processes)


def percentile(values, share):
    return statistics.quantiles(values, n=1000, method="inclusive")[round(share * 1000) - 1]
