"""The clients of PostgreSQL and Redis are the `cluster` extra, which a household's install leaves out."""

import json
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

_CLONE = Path(__file__).parents[2]


def require_cluster_extra(variable: str, *modules: str) -> None:
    """Stops the command, and says how to install them, unless the modules that `variable` needs are there."""
    if not all(map(find_spec, modules)):
        command = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(_install_command())
        raise SystemExit(f"{variable} needs packages that are not installed. Install them with:\n\n    {command}")


def _install_command() -> list[str]:
    if (lock := _CLONE / "requirements" / "cluster.txt").exists():
        return [*_pip_install(), "-r", str(lock)]
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return ["uv", "tool", "install", "--force", _requirement()]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return ["pipx", "install", "--force", _requirement()]
    return [*_pip_install(), _requirement()]


def _pip_install() -> list[str]:
    """An environment that uv made has no pip."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return [shutil.which("uv", path=_CLONE / ".tools" / "bin") or "uv", "pip", "install", "--python", sys.executable]


def _requirement() -> str:
    """It names where this copy came from. By its name alone, an installer would look for it on a public index."""
    name = "moonshot-hearts[cluster]"
    if not (recorded := distribution("moonshot-hearts").read_text("direct_url.json")):
        return name
    origin = json.loads(recorded)
    if checkout := origin.get("vcs_info"):
        revision = f"@{checkout['requested_revision']}" if "requested_revision" in checkout else ""
        return f"{name} @ {checkout['vcs']}+{origin['url']}{revision}"
    return f"{name} @ {origin['url']}"
