import shlex
import sys

import pytest

from inspector.api.workbench.path_input import dropped_paths, open_in_viewer
from inspector.model.errors import InspectorError
from inspector.model.source import Source


@pytest.mark.skipif(sys.platform == "win32", reason="a POSIX shell's quoting")
def test_a_drop_is_read_however_the_terminal_writes_it(tmp_path):
    files = [tmp_path / "it's 档案 [1].pdf", tmp_path / "50% off.pdf"]
    for file in files:
        file.touch()
    paths = list(map(str, files))
    backslashed = " ".join(path.replace(" ", r"\ ").replace("'", r"\'") for path in paths)
    for text in shlex.join(paths) + " ", backslashed, "\r\n".join(paths), "\n".join(file.as_uri() for file in files):
        assert dropped_paths(text) == paths


def test_a_pdf_named_like_a_program_is_never_handed_to_the_system():
    with pytest.raises(InspectorError, match="might run it"):
        open_in_viewer(Source.of("invoice.pdf.bat"))


def test_the_missing_path_of_a_drop_is_the_one_named(tmp_path):
    with pytest.raises(InspectorError, match=r"folder: gone\.pdf$"):
        dropped_paths(f'"{tmp_path}" gone.pdf')
