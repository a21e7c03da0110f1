import os
import subprocess
import sys
import tempfile

import pytest
from hypothesis import settings

# Before any worker starts, since workers keep the environment that they began with.
_home = tempfile.TemporaryDirectory()
os.environ["INSPECTOR_CACHE"] = f"{_home.name}/cache"
os.environ["INSPECTOR_DATA"] = f"{_home.name}/data"
os.environ["INSPECTOR_DEBUG"] = "1"
os.environ["INSPECTOR_LANG"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in the test's own folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "inspector", *map(os.fspath, arguments)]
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8", "timeout": 300} | options
        return subprocess.run(command, **options)

    return run
