import os
import shutil
import subprocess

import pytest

from benchmarks.servers import ROOT


@pytest.fixture
def call():
    """Runs node or npx in the checkout."""

    def call(program, *arguments):
        if not (path := shutil.which(program)):
            missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            missing(f"This test needs {program}, from Node.js 20 or later, on the PATH.")
        return subprocess.run([path, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")

    return call
