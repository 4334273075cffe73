"""The tests of the rules, the bots and the review stand on those packages alone."""

import subprocess
import sys

from tests.conftest import WITHOUT_DJANGO
from tests.support.servers import ROOT

COLLECT = """
import sys, pytest
status = pytest.main(["--collect-only", "-qq", *sys.argv[1:]])
print(int(status), [name for name in ("django", "playwright") if name in sys.modules])
"""


def test_they_load_neither_django_nor_playwright(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    done = subprocess.run([sys.executable, "-c", COLLECT, *WITHOUT_DJANGO], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "0 []", done.stdout
