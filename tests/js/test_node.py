"""The unit tests of the browser's pure code, which run under Node's own test runner."""

import subprocess
from pathlib import Path

import pytest

from tests.support.services import find_program

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.relative_to(HERE).as_posix() for path in HERE.rglob("*.test.js")))
def test_under_node(name):
    command = [find_program("node"), "--test", "--test-reporter=spec", name]
    run = subprocess.run(command, cwd=HERE, capture_output=True, text=True, check=False)
    if run.returncode:
        pytest.fail(run.stdout + run.stderr, pytrace=False)
