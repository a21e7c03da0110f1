import json
import subprocess
import sys
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.api.extract import export
from inspector.model.errors import UsageError
from inspector.model.source import Source
from inspector.workers.output_folder import OutputFolder
from tests.making import book, save


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8").strip() for path in files}


def test_folders_are_mirrored_and_clashing_names_all_kept(tmp_path):
    first = put(tmp_path / "in", {"a.html": "<p>one</p>", "a.md": "two", "sub/a.md": "three"})
    second = put(tmp_path / "more", {"A.md": "four"})
    for _ in range(2):
        export([first, second, first / "a.md"], tmp_path / "out", "txt", jobs=1)
        assert contents(tmp_path / "out") == {
            "a.txt": "one",
            "a.md.txt": "two",
            "sub/a.txt": "three",
            "A.md-2.txt": "four",
        }


def test_an_output_replaces_only_its_own_unchanged_self(tmp_path):
    source, out = put(tmp_path / "in", {"a.md": "old"}), tmp_path / "out"
    export(source, out, "txt", jobs=1)
    export(put(source, {"a.md": "new"}), out, "txt", jobs=1)
    assert contents(out) == {"a.txt": "new"}
    export(put(tmp_path / "other", {"a.html": "<p>other</p>"}), out, "txt", jobs=1)
    put(out, {"a.txt": "corrected by hand"})
    [outcome] = export(source, out, "txt", jobs=1)
    assert contents(out) == {"a.txt": "corrected by hand", "a.html.txt": "other", "a.md.txt": "new"}
    assert outcome.result().in_place_of == out / "a.txt"


def test_extracting_in_place_spares_the_originals_and_does_not_feed_on_itself(tmp_path):
    put(tmp_path, {"a.html": "<p>page</p>", "a.txt": "my  notes"})
    for _ in range(2):
        export(tmp_path, tmp_path, "txt", jobs=1)
        assert contents(tmp_path) == {
            "a.html": "<p>page</p>",
            "a.txt": "my  notes",
            "a.html.txt": "page",
            "a.txt.txt": "my notes",
        }


def test_merging_keeps_input_order_and_overwrites_no_original(tmp_path):
    source = put(tmp_path / "in", {"a.txt": "one", "b.txt": "", "c.txt": "three"})
    outcomes = export(source, tmp_path / "out", "json", merge=True, jobs=1)
    assert [bool(outcome.error) for outcome in outcomes] == [False, True, False]
    assert [item["content"] for item in json.loads(contents(tmp_path / "out")["merged.json"])] == ["one\n", "three\n"]
    with pytest.raises(UsageError, match="in the way"):
        export(source, put(tmp_path / "mine", {"merged.txt": "mine"}), "txt", merge=True, jobs=1)


@given(st.lists(st.sampled_from(["a.pdf", "A.pdf", "a.PDF", "a.pdf.pdf", "a.pdf-2.pdf", "é.pdf", "e\u0301.pdf"])))
def test_no_two_names_are_one_on_any_system(tmp_path_factory, names):
    outputs = OutputFolder(tmp_path_factory.getbasetemp() / "claims")
    claimed = [outputs.claim(Source.of(name), PurePath(name).with_suffix(".md")) for name in names]
    assert len({str(name).lower().replace("e\u0301", "é") for name in claimed}) == len(names)


def test_the_command_lists_failures_and_unread_pages_in_input_order(cli, tmp_path):
    document = book(2)
    document.new_page().insert_image(document[0].rect, pixmap=document[0].get_pixmap(dpi=100))
    document.move_page(2, 1)
    save(document, tmp_path / "in/b.pdf")
    put(tmp_path / "in", {"a.txt": "", "c.doc": r"{\rtf1 old}"})
    result = cli("extract", "in", "-o", "out", "--no-ocr", "--jobs", "1")
    empty, unread, unsupported, summary = result.stderr.splitlines()
    assert (result.returncode, result.stdout, summary) == (1, "", "1 of 3 files extracted to out")
    assert "empty" in empty and "page 2 left unread" in unread and "RTF" in unsupported


def test_a_merged_file_is_replaced_only_while_nobody_has_edited_it(tmp_path):
    for text in "one", "two":
        export(put(tmp_path / "in", {"a.txt": text}), tmp_path / "out", merge=True, jobs=1)
    assert "two" in contents(tmp_path / "out")["merged.md"]
    with pytest.raises(UsageError, match="has been edited"):
        export(tmp_path / "in", put(tmp_path / "out", {"merged.md": "my corrections"}), merge=True, jobs=1)
    assert contents(tmp_path / "out") == {"merged.md": "my corrections"}


@pytest.mark.parametrize("command", [["extract", "--merge"], ["corpus", "--no-segment"], ["triage"]])
def test_a_rerun_removes_the_draft_of_a_run_that_was_killed(cli, tmp_path, command):
    arguments = *command, save(book(), tmp_path / "a.pdf"), "-o", "out", "-j1"
    script = "from inspector.files.writing import *\nwith replacing(Path('out/merged.md')): os._exit(1)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    assert list(tmp_path.glob("out/.*.part"))
    assert cli(*arguments).returncode == 0
    assert not list(tmp_path.glob("out/.*.part"))
