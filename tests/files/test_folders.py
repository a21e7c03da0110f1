import sys
import tempfile

import pytest

from inspector.files.folders import cache_folder
from inspector.files.reviews import load_reviews
from inspector.words.lists import picked_stop_words


@pytest.mark.skipif(sys.platform != "linux", reason="the folders follow XDG")
def test_a_home_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for kind in "CACHE", "DATA":
        monkeypatch.delenv(f"INSPECTOR_{kind}")
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert (cache_folder().parent, load_reviews(), picked_stop_words()) == (tmp_path, {}, [])
    cache_folder().chmod(0o777)
    with pytest.raises(PermissionError):
        cache_folder()
