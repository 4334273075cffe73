"""Real servers for tests and benchmarks, in each of the two set-ups."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.services import Process, Redis, free_port

ROOT = Path(__file__).parents[2]
MANAGE = [sys.executable, ROOT / "manage.py"]


class Server:
    """`manage.py play`. `kill()` is `kill -9`, and `start()` brings it back on the same port and data."""

    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
        self.env = inherited | {"HEARTS_DATA_DIR": str(self.folder / "data")} | environment
        self.database_url = self.env.get("DATABASE_URL", f"sqlite:///{self.folder}/data/hearts.sqlite3")
        self.webs, self.workers = self.plan()
        self.port = self.webs[0].port
        self.urls = [f"http://127.0.0.1:{web.port}" for web in self.webs]
        self.url = self.urls[0]

    def plan(self):
        port = free_port()
        return [self.process("play", "--no-browser", "--port", port, port=port)], []

    def process(self, *arguments, port=None):
        return Process([*MANAGE, *arguments], self.folder / "server.log", port=port, env=self.env)

    @property
    def processes(self):
        return self.webs + self.workers

    def start(self):
        for process in self.processes:
            process.start(wait=False)
        for process in self.processes:
            process.wait()
        return self

    def kill(self):
        for process in self.processes:
            process.kill()

    def stop(self):
        for process in self.processes:
            if process.popen:
                process.kill()

    def manage(self, *arguments, check=True, **options):
        done = subprocess.run([*MANAGE, *arguments], env=self.env, capture_output=True, text=True, **options)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def log(self):
        return (self.folder / "server.log").read_text()

    def errors(self):
        return [line for line in self.log().splitlines() if '"level": "ERROR"' in line or line.startswith("Traceback")]


class Cluster(Server):
    """The processes of docker-compose.yml, without the proxy: a new database in `postgres`, and a Redis of its own."""

    def __init__(self, folder, postgres, webs=2, workers=1, **environment):
        self.postgres, self.redis, self.counts = postgres, Redis().start(), (webs, workers)
        super().__init__(folder, **{"DATABASE_URL": postgres.new_database(), "REDIS_URL": self.redis.url} | environment)
        self.manage("migrate", "--skip-checks")

    def plan(self):
        ports = [free_port() for _ in range(self.counts[0])]
        webs = [self.process("serve", "--behind-proxy", "--port", port, port=port) for port in ports]
        return webs, [*(self.process("worker") for _ in range(self.counts[1])), self.process("beat")]

    def stop(self):
        super().stop()
        self.redis.stop()
