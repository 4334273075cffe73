"""Processes for work that would hold the GIL against the tables. At a low priority, they get the time that is left."""

import os
import subprocess
import sys
from pathlib import Path
from typing import BinaryIO

NICENESS = 10


def start_module(name: str) -> subprocess.Popen[bytes]:
    """Run a module with pipes for its input and output. It doesn't hear Ctrl-C, so it must end when its input does."""
    command, pipe = [sys.executable, "-P", "-m", name], subprocess.PIPE
    search_path = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    env = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, creationflags=flags)
    # A group and not a session, since Linux may share the CPU equally between sessions, whatever their priority.
    process = subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, process_group=0)
    os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
    return process


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """The started module's input and output, moved to where no library reads them or prints to them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes
