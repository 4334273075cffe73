"""PostgreSQL and Redis of our own, on loopback, that can be stopped, killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg
import redis


class MissingProgram(Exception):
    pass


def find_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = str(debian[-1]) if debian else shutil.which(name)
    if found is None:
        raise MissingProgram(f"{name} is not installed")
    return found


def free_port():
    """Below the ephemeral range, so that no outgoing connection takes it while its server is down."""
    while True:
        port = 12000 + int.from_bytes(os.urandom(2)) % 20000
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def wait_until(condition, seconds=60, what="a condition", every=0.02):
    """The longer it has waited, the less often it asks, since asking takes CPU from whatever it waits for."""
    began = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(max(every, min(waited / 50, 0.25)))
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    def __init__(self, command, log, *, port=None, stop_signal=signal.SIGTERM, **options):
        self.command, self.log, self.port, self.stop_signal, self.options = (
            command,
            Path(log),
            port,
            stop_signal,
            options,
        )
        self.popen = None

    def start(self, wait=True):
        with self.log.open("a") as log:
            command = [str(word) for word in self.command]
            self.popen = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options)
        return self.wait() if wait else self

    def wait(self):
        wait_until(lambda: self.popen.poll() is not None or self.ready(), 120, self.command)
        if self.popen.poll() is not None:
            raise RuntimeError(f"{self.command} ended:\n{self.log.read_text()}")
        return self

    def ready(self):
        return self.port is None or listening(self.port)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        if self.popen and self.popen.poll() is None:
            self.popen.send_signal(self.stop_signal)
            try:
                self.popen.wait(10)
            except subprocess.TimeoutExpired:
                self.kill()

    def cpu_seconds(self):
        """Of this process and all its children, living and dead."""
        root = psutil.Process(self.popen.pid)
        total = 0
        for process in [*root.children(recursive=True), root]:
            try:
                total += sum(process.cpu_times()[:4])
            except psutil.NoSuchProcess:
                continue
        return total


class Postgres(Process):
    def __init__(self, port=None, durable=False):
        program = find_program("postgres")
        self.folder, port = Path(tempfile.mkdtemp(prefix="hearts-postgres-")), port or free_port()
        # PostgreSQL refuses to run as root.
        user = {"user": "postgres"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(self.folder, "postgres")
        data = self.folder / "data"
        create = [find_program("initdb"), "-D", data, "-U", "hearts", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, cwd=self.folder, **user)
        command = [program, "-D", data, "-p", port, "-k", self.folder, "-h", "127.0.0.1", *([] if durable else ["-F"])]
        super().__init__(command, self.folder / "log", port=port, stop_signal=signal.SIGINT, cwd=self.folder, **user)

    def url(self, database="postgres"):
        return f"postgres://hearts@127.0.0.1:{self.port}/{database}"

    def ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, template="template1"):
        name = f"hearts_{os.urandom(4).hex()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Process):
    def __init__(self, port=None):
        port = port or free_port()
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, os.devnull, port=port)
        self.url = f"redis://127.0.0.1:{port}"

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
