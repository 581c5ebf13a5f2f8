"""Runs the unit tests of the modules that need no DOM."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(call, path):
    done = call("node", "--test", path)
    assert done.returncode == 0, done.stdout + done.stderr
