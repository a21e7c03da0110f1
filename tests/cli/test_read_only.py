import os
import shutil
import subprocess
import sys

import pytest

from tests.making import book, save

# Root writes anywhere, unless a command is started without that privilege.
IS_ROOT = os.name == "posix" and os.geteuid() == 0
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * IS_ROOT


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_commands_work_with_a_read_only_home_and_library(cli, tmp_path):
    if IS_ROOT and (not shutil.which("setpriv") or subprocess.run([*UNPRIVILEGED, "true"]).returncode):
        pytest.skip("root cannot be kept from writing here")
    assert cli("archive", save(book(), tmp_path / "R6_Ledger.pdf"), "-j1").returncode == 0
    (home := tmp_path / "home").mkdir()
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("INSPECTOR_", "XDG_"))}
    places = [home, tmp_path / "book_library", *(tmp_path / "book_library").rglob("*")]
    for place in places:
        place.chmod(place.stat().st_mode & ~0o222)
    try:
        for arguments in "doctor", "corpus R6_Ledger.pdf -o out -j1", "search the", "verify", "export --to bag":
            command = [*UNPRIVILEGED, sys.executable, "-m", "inspector", *arguments.split()]
            result = subprocess.run(command, cwd=tmp_path, env=kept | {"HOME": str(home)}, capture_output=True)
            assert result.returncode == 0, result.stderr
    finally:
        for place in places:
            place.chmod(place.stat().st_mode | 0o200)
