import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def quoridor():
    """Runs the `quoridor` program that `cargo xtask ci python` has built, and reads its JSON."""

    def run(command, *arguments):
        line = [ROOT / "target/debug/quoridor", command, "--json", *map(str, arguments)]
        return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)

    return run


@pytest.fixture
def engine(tmp_path):
    """The name of an engine that runs for its goal, and adds its process id to the file `pids`."""
    script = tmp_path / "engine.py"
    script.write_text(
        "import os, pathlib, quoridor_rs as q\n"
        "with pathlib.Path(__file__).with_name('pids').open('a') as file:\n"
        "    print(os.getpid(), file=file)\n"
        "q.serve_ugi(lambda position: position.shortest_moves()[0])\n"
    )
    return "ugi:" + shlex.join([sys.executable, str(script)])


@pytest.fixture
def pids(tmp_path):
    """Gives the process id of each start of `engine` so far."""
    return lambda: [int(word) for word in (tmp_path / "pids").read_text().split()]
