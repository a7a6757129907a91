import json
import subprocess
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
