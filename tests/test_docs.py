"""What the manual names exists, and its socket example runs."""

import re
import subprocess
import sys

import pytest
from django.core.management import get_commands

from tests.support.servers import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_commands_and_paths_exist(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
    assert set(re.findall(r"(?:moonshot-hearts|manage\.py) ([a-z_]+)", text)) <= set(get_commands())
    for name in re.findall(r"scripts/bench ([a-z_]+)", text):
        assert "def main" in (ROOT / "benchmarks" / f"{name}.py").read_text()
    for path in re.findall(r"`((?:scripts|tests|games|hearts|web|bots|accounts|replays|ranked)/[\w./-]+)[` ]", text):
        assert (ROOT / path).exists(), path


def test_the_readme_lists_every_page_and_the_operators_page_every_setting():
    readme, operating = (ROOT / "README.md").read_text(), (ROOT / "docs" / "operating.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
    settings = "".join(file.read_text() for file in ROOT.glob("server/environment/*.py"))
    names = re.findall(r'(?:_read|environ\.get)\("(\w+)"', settings)
    assert "HEARTS_URL" in names
    assert [name for name in names if f"`{name}`" not in operating] == []


@pytest.mark.once
def test_the_socket_example_plays_a_match(server):
    example = (ROOT / "docs" / "socket.md").read_text().split("```python")[1].split("```")[0]
    done = subprocess.run([sys.executable, "-c", example, server.url], capture_output=True, text=True, timeout=200)
    assert re.fullmatch(r"Won by seat \d\n", done.stdout), done.stderr
