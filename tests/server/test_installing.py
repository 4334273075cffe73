"""What a checkout, a household's install and the compose file must hold."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from django.db import connection
from packaging.requirements import Requirement

from tests.support.servers import ROOT
from tests.support.services import find_program

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
BUILT = {name: service for name, service in COMPOSE["services"].items() if "build" in service}


def test_what_we_subclass_has_a_ceiling_on_every_platform():
    wanted = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    fragile = [one for one in wanted if one.name in ("autobahn", "celery", "daphne", "twisted")]
    for platform in ("linux", "darwin", "win32"):
        here = [one for one in fragile if not one.marker or one.marker.evaluate({"sys_platform": platform})]
        assert [any(bound.operator == "<" for bound in one.specifier) for one in here] == [True] * 4


def test_a_checkout_by_git_for_windows_has_scripts_that_run(tmp_path):
    scripts = ["scripts/play", "scripts/environment.sh", "deploy/make-password.sh", "deploy/back-up", "manage.py"]
    checkout = [find_program("git"), "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/"]
    subprocess.run([*checkout, *scripts, "scripts/play.cmd"], cwd=ROOT, check=True)
    assert [name for name in scripts if b"\r" in (tmp_path / name).read_bytes()] == []
    assert (tmp_path / "scripts/play.cmd").read_bytes().startswith(b"@echo off\r\n")


def test_a_commit_reaches_the_disk_on_macos_too(db):
    def setting(query):
        with connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchone()[0]

    if connection.vendor == "sqlite":
        assert (setting("PRAGMA synchronous"), setting("PRAGMA fullfsync")) == (2, 1)
    else:
        assert setting("SHOW synchronous_commit") == "on"


@pytest.mark.service  # so that CI also runs it on the image's Python, where an open pool holds up the exit
def test_a_process_closes_its_pool_before_python_stops_its_threads(postgres):
    program = """
import atexit, django
atexit.register(lambda: print("closed" if pool.closed else "open"))  # the first to register runs last
django.setup()
from django.db import connection
connection.ensure_connection()
pool = connection.pool
"""
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": postgres.url()}
    done = subprocess.run([sys.executable, "-c", program], env=env, cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("closed\n", "")


def test_no_two_services_build_one_tag():
    tags = [service.get("image", name) for name, service in BUILT.items()]
    assert len(set(tags)) == len(tags) > 0


def test_the_proxy_is_on_a_network_with_ipv6():
    networks = [COMPOSE["networks"].get(name, {}) for name in COMPOSE["services"]["proxy"]["networks"]]
    assert [network.get("enable_ipv6") for network in networks] == [None, "${HEARTS_IPV6:-true}"]


def test_every_setting_in_the_manual_is_passed_on_from_the_env_file():
    table = (ROOT / "docs" / "operating.md").read_text().split("## Settings")[1].split("\n## ")[0]
    names = set(re.findall(r"`([A-Z_]+)`", "".join(re.findall(r"^\|[^|]+", table, re.MULTILINE))))
    names -= {"HEARTS_DATA_DIR", "DATABASE_URL", "REDIS_URL", "HEARTS_PROXIES"}  # the cluster's own
    assert "HEARTS_SECRET_KEY" in names
    for service in BUILT.values():
        assert [name for name in names if f"${{{name}:" not in service["environment"].get(name, "")] == []
        (weights,) = (mount for mount in service["volumes"] if "${HEARTS_WEIGHTS:" in str(mount))
        assert service["environment"]["HEARTS_WEIGHTS"] == f"${{HEARTS_WEIGHTS:+{weights['target']}}}"


def test_the_proxy_answers_to_the_other_host_names(tmp_path):
    *shell, script = COMPOSE["services"]["proxy"]["command"]
    script = script.replace("$$", "$").replace("caddy run", f"{find_program('caddy')} adapt")
    env = {"HEARTS_URL": "https://hearts.example/", "HEARTS_HOSTS": "club.example, hearts.example,.wild.example,*"}
    env |= {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "HEARTS_UPSTREAMS": "web-1:8000"}
    command = [*shell, script.replace("/etc/caddy", str(ROOT / "deploy"))]
    adapted = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    assert '"match":[{"host":["club.example","hearts.example"]}]' in adapted


def test_the_cluster_does_not_start_with_a_key_other_than_the_stored_one(tmp_path):
    def starts(key):
        env = os.environ | {"HEARTS_DATA_DIR": str(tmp_path), "HEARTS_SECRET_KEY": key}
        return subprocess.run(["sh", ROOT / "deploy" / "make-password.sh"], env=env).returncode == 0

    assert starts("chosen")
    (tmp_path / "secret-key").write_text("stored\n")
    assert [starts(key) for key in ("", "stored", "chosen")] == [True, True, False]
